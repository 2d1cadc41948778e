// The hold'em page: solving the spot in the form, and moving about its solution.

import { byId, saveFile, tabs } from "../dom.js";
import "../frame.js";
import { setReport } from "../tables.js";
import { showPoint } from "./browser.js";
import { spotText, startForm } from "./form.js";
import { notify, work } from "./parts.js";
import { startMatch } from "./table.js";

const markMode = tabs(byId("modes"), showMode);
let question = null; // that was solved
let after = "";
let mode = "browse";

async function goTo(moves) {
  const point = await work("point", { question, after: moves.join(", ") });
  if (!point) return;
  after = point.after.join(", ");
  byId("welcome").hidden = true;
  byId("solved").hidden = false;
  showPoint(point, goTo);
  await showMode(mode);
}

async function showMode(chosen) {
  markMode((mode = chosen));
  for (const part of document.querySelectorAll("[data-mode]")) part.hidden = !part.dataset.mode.includes(mode);
  if (mode === "play") await startMatch({ question, after });
  if (mode !== "explain") return;
  byId("working").replaceChildren();
  setReport(byId("working"), (await work("working", { question, after })) ?? "");
  if (!byId("working").textContent.trim()) byId("working").textContent = "There is nothing to explain: nobody decides here, or the spot is not solved.";
}

byId("spot").onsubmit = (event) => {
  event.preventDefault();
  const terms = { epsilon: byId("epsilon").value.trim(), seconds: Number(byId("seconds").value) };
  [question, mode] = [{ text: spotText(), ...terms, attempt: Date.now() }, "browse"];
  byId("solved").hidden = byId("changed").hidden = true;
  notify("warnings", "");
  goTo([]);
};
byId("spot").addEventListener("spotchange", () => {
  byId("changed").hidden = byId("solved").hidden || question.text === spotText();
});
byId("csv").onclick = async () => {
  const text = await work("csv", { question, after });
  if (text) saveFile("hands.csv", text);
};

startForm();

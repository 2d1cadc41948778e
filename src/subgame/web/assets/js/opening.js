// Opening a file, chosen or dropped on the page, and pasting a table.

import { byId, dialog, sentence } from "./dom.js";
import { ask } from "./server.js";
import { openGame, watch } from "./state.js";

const MOST_BYTES = 5_000_000;
const [form, chooser, pasted, problem, remarks] = ["open-form", "file", "pasted", "open-error", "as-read"].map(byId);
const opener = dialog("open", () => (takePayoffs = null));
let takePayoffs = null; // is offered a pasted table that has no names, and says whether it took it

function reset() {
  form.reset();
  takePayoffs = null;
  problem.hidden = true;
}

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.replace(/^data:.*?(,|$)/, ""));
    reader.readAsDataURL(file);
  });

async function read() {
  const how = Object.fromEntries(new FormData(form));
  const [file] = chooser.files;
  if (!file) return ask({ job: "open", text: pasted.value, how });
  if (file.size > MOST_BYTES) return { error: { text: "The page opens files of up to 5 MB. Use the command line." } };
  try {
    return await ask({ job: "open", name: file.name, base64: await base64Of(file), how });
  } catch {
    return { error: { text: `The browser could not read ${file.name}. Choose it again.` } };
  }
}

// A table that leaves something open brings up the dialog, where the reader's question can be answered.
async function open() {
  const reply = await read();
  problem.hidden = !reply.error;
  if (reply.error) {
    problem.textContent = reply.error.text;
    if (!opener.open) opener.showModal();
    return;
  }
  opener.close();
  const taken = reply.payoffs && takePayoffs?.(reply.payoffs);
  if (!taken) openGame({ text: reply.text }, {}, chooser.files.length ? "opening" : "pasting");
  reset();
  remarks.hidden = taken || !reply.warnings.length;
  remarks.textContent = reply.warnings.map(sentence).join(" ");
}

export function pasteTable(text, take) {
  reset();
  [pasted.value, takePayoffs] = [text, take];
  open();
}

watch(["game"], () => (remarks.hidden = true));

// So that the same file can be chosen again. What was pasted stays until it has been opened.
opener.onclose = () => (chooser.value = "");
chooser.onchange = () => chooser.files.length && open();
pasted.oninput = () => (chooser.value = "");
form.onsubmit = (event) => {
  event.preventDefault();
  open();
};

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  reset();
  chooser.files = event.dataTransfer.files;
  open();
});

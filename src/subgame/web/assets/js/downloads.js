// Saving the picture, the answer or the game, as they are on the page.

import { byId, dialog, make, saveFile, sentence, titleOf } from "./dom.js";
import { ask } from "./server.js";
import { look, question, state } from "./state.js";

const FORMATS = {
  picture: { svg: "SVG", png: "PNG", pdf: "PDF", tex: "TikZ" },
  answer: { txt: "Text", md: "Markdown", tex: "LaTeX", json: "JSON" },
  game: { game: ".game", efg: ".efg", nfg: ".nfg", json: ".json", csv: ".csv", tsv: ".tsv", xlsx: ".xlsx", md: ".md" },
};
const note = byId("download-note");
let pending = null;

function say(text) {
  note.hidden = !text;
  note.textContent = text;
}

function fileName(what, ending) {
  const title = titleOf(state.game.text ?? "") ?? document.title.replace(/ ?·? ?subgame$/, "");
  const stem = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "game";
  return `${stem}${{ game: "", picture: "-picture", answer: `-${state.view}` }[what]}.${ending}`;
}

function save(what, ending, content, notes) {
  saveFile(fileName(what, ending), content);
  say([`Saved as ${fileName(what, ending)}.`, ...notes].join(" "));
}

async function download(what, ending) {
  pending?.abort();
  if (ending === "game" && "text" in state.game) {
    const moved = Object.keys(state.settings).length > 0;
    return save(what, ending, state.game.text, moved ? ["It is the text as typed, without the sliders' values."] : []);
  }
  const mine = (pending = new AbortController());
  say("Preparing…");
  const bare = !byId("picture").dataset.solved;
  const handout = byId("handout").checked;
  const reply = await ask({ job: "download", what, ending, bare, handout, question: question(), look: look() }, mine.signal);
  if (mine.signal.aborted) return;
  if (reply.error) return say(sentence(reply.error.text));
  const bytes = Uint8Array.from(atob(reply.base64), (character) => character.charCodeAt(0));
  save(what, ending, bytes, reply.warnings.map(sentence));
}

function group([what, formats]) {
  const buttons = Object.entries(formats).map(([ending, name]) => make("button", { onclick: () => download(what, ending) }, name));
  return make("fieldset", { disabled: what === "answer" && state.view === "play" }, make("legend", {}, `The ${what}`), ...buttons);
}

dialog("download", () => {
  say("");
  byId("formats").replaceChildren(...Object.entries(FORMATS).map(group));
}).onclose = () => pending?.abort();

// The text of the game, with its mistakes marked. A transparent textarea lies over the coloured lines.

import { coloured, playersOf } from "./colouring.js";
import { byId, make, sentence, tabs, toast } from "./dom.js";
import { markCell, showGrid } from "./grid.js";
import { ask } from "./server.js";
import { editText, isAnotherGame, openGame, state, update, watch } from "./state.js";

const COLOURED_LINES = 1500;
const text = byId("text");
const markTab = tabs(byId("editors"), (editor) => update({ editor }));
let wrongLine = null;
let wrongCell = null;

function paint() {
  const lines = text.value.split("\n");
  const plain = lines.length > COLOURED_LINES;
  const players = playersOf(text.value);
  byId("sheet").classList.toggle("plain", plain);
  byId("lines").replaceChildren(...(plain ? [] : lines).map((line) => make("div", {}, ...coloured(line, players))));
  markLine();
}

function markLine() {
  byId("lines").querySelector(".wrong")?.classList.remove("wrong");
  byId("lines").children[wrongLine - 1]?.classList.add("wrong");
}

export function showMistake(error) {
  const [message, jump] = byId("mistake").children;
  byId("mistake").hidden = !error;
  wrongLine = error?.line ?? null;
  wrongCell = markCell(error);
  const words = wrongCell ? `${wrongCell.ariaLabel}: ${error.text.replace(/^line \d+: /, "")}` : error?.text;
  message.textContent = error ? sentence(words) : "";
  jump.hidden = !wrongLine && !wrongCell;
  jump.textContent = wrongCell ? "Go to the cell" : "Go to the line";
  text.setAttribute("aria-invalid", Boolean(error));
  markLine();
  if (error) showGrid(undefined);
}

export function showWarnings(warnings) {
  byId("warnings").hidden = !warnings.length;
  byId("warnings").replaceChildren(...[...new Set(warnings)].map((warning) => make("li", {}, sentence(warning))));
}

function goToMistake() {
  if (wrongCell) {
    update({ editor: "grid" });
    return wrongCell.focus();
  }
  update({ editor: "text" });
  const lines = text.value.split("\n");
  const start = lines.slice(0, wrongLine - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.setSelectionRange(start, start + (lines[wrongLine - 1] ?? "").length);
  text.focus();
  byId("lines").children[wrongLine - 1]?.scrollIntoView({ block: "nearest" });
}

// A new line keeps the indentation, and goes deeper after a colon. Tab is left free to move the focus.
function indent(event) {
  if (event.key !== "Enter" || event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey) return;
  const line = text.value.slice(0, text.selectionStart).split("\n").at(-1);
  const margin = /^[ \t]*/.exec(line)[0] + (/:\s*$/.test(line) ? "  " : "");
  if (margin && document.execCommand("insertText", false, `\n${margin}`)) event.preventDefault();
}

async function writeOut() {
  const { game, settings } = state;
  byId("write-out").disabled = true;
  const reply = await ask({ job: "open", question: { game, settings } });
  byId("write-out").disabled = false;
  if (reply.error) toast(sentence(reply.error.text));
  else if (game === state.game) openGame({ text: reply.text });
}

text.oninput = ({ inputType }) => editText(text.value, /Paste|Cut|Drop/.test(inputType) ? "editing" : "typing");
text.onkeydown = indent;
byId("mistake").lastElementChild.onclick = goToMistake;
byId("write-out").onclick = writeOut;

watch(["game", "editor"], (changes) => {
  const written = "text" in state.game;
  markTab(state.editor);
  byId("editor").hidden = !written;
  byId("write-out").hidden = written;
  byId("sheet").hidden = state.editor !== "text";
  byId("grid").hidden = state.editor !== "grid";
  if (isAnotherGame(changes)) byId("sheet").scrollTo(0, 0);
  if (written && text.value !== state.game.text) text.value = state.game.text;
  if ("game" in changes) paint();
});

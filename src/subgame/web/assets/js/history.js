// One history of undo for the text and the grid. The browser's own knows only one field at a time.

import { byId } from "./dom.js";
import { unchangedEnds } from "./earlier.js";
import { editText, state, watch } from "./state.js";

const PAUSE = 700; // milliseconds that part one burst of typing from the next
const MOST_CHARACTERS = 50_000_000;
const [past, future] = [[], []];
let burst = null;

function remember(text, cause) {
  const now = { field: document.activeElement, time: performance.now() };
  const goesOn = cause === "typing" && burst?.field === now.field && now.time - burst.time < PAUSE;
  burst = cause === "typing" ? now : null;
  if (!goesOn) past.push(text);
  if (past.length * text.length > MOST_CHARACTERS && past.length > 1) past.shift();
  future.length = 0;
}

function travel(from, to) {
  if (!from.length) return;
  const [left, text] = [state.game.text, from.pop()];
  to.push(left);
  burst = null;
  editText(text, "undo");
  const caret = text.length - unchangedEnds(left, text)[1];
  byId("text").setSelectionRange(caret, caret);
}

const undo = (byId("undo").onclick = () => travel(past, future));
const redo = (byId("redo").onclick = () => travel(future, past));

watch(["game"], (_, { game }, cause) => {
  if (cause === "opening" || !("text" in game)) [past.length, future.length, burst] = [0, 0, null];
  else if (cause !== "undo" && game.text !== state.game.text) remember(game.text, cause);
  byId("undo").ariaDisabled = !past.length;
  byId("redo").ariaDisabled = !future.length;
});

// Other fields keep the browser's undo.
document.addEventListener("keydown", (event) => {
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key?.toLowerCase()];
  const elsewhere = event.target.closest("dialog, .view :is(input:not([type]), textarea)");
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey || elsewhere || !byId("editor").offsetParent) return;
  event.preventDefault();
  action();
});

// From the browser's menus.
byId("editor").addEventListener("beforeinput", (event) => {
  const action = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (!action) return;
  event.preventDefault();
  action();
});

// Playing hands against the solution. The server plays the match again from its seed and its moves.

import { byId, make } from "../dom.js";
import { setReport } from "../tables.js";
import { faces, work } from "./parts.js";

let shown = null; // the match on the table

// One in which a move has been made stays, unless the user gives it up for another spot or point.
export function startMatch(fields) {
  if (shown?.moves.length) {
    const same = shown.question.text === fields.question.text && shown.after === fields.after;
    if (same || !confirm("End the match that you were playing, and start one from here?")) return null;
  }
  shown = null;
  for (const id of ["felt", "story", "moves", "review"]) byId(id).replaceChildren();
  byId("hint").hidden = true;
  return play({ ...fields, seed: crypto.getRandomValues(new Uint32Array(1))[0], moves: [] });
}

async function play(match) {
  const table = await work("table", match);
  if (!table) return;
  shown = match;
  const focused = byId("moves").contains(document.activeElement);
  const button = (move, text = move) => make("button", { onclick: () => play({ ...match, moves: [...match.moves, move] }) }, text);
  byId("felt").replaceChildren(`Hand ${table.hand}: `, ...faces(table.cards), " on ", ...faces(table.board), ` · pot ${table.pot}`);
  byId("story").replaceChildren(...table.story.map((line) => make("li", {}, line)));
  byId("moves").replaceChildren(...(table.actions.length ? table.actions.map((move) => button(move)) : [button("", "Next hand")]));
  byId("hint").hidden = !table.advice;
  setReport(byId("advice"), table.advice);
  setReport(byId("review"), table.review);
  if (focused) byId("moves").firstChild.focus();
}

// The position in a match: a board whose squares can be clicked, heaps of stones, or text.

import { make } from "./dom.js";

const DRAWN_STONES = 40;

export function drawPosition(element, diagram, legal, move) {
  element.classList.toggle("slanted", Boolean(diagram?.slanted));
  if (!diagram) return element.replaceChildren();
  if (diagram.heaps.length) return element.replaceChildren(...diagram.heaps.map((stones, k) => heap(stones, k, diagram)));
  if (!diagram.rows.length) return element.replaceChildren(make("pre", {}, diagram.lines.join("\n")));
  element.style.setProperty("--span", diagram.rows[0].length + (diagram.slanted ? diagram.rows.length / 2 : 0));
  element.replaceChildren(...diagram.rows.map((_, row) => rank(diagram, row, legal, move)));
}

function heap(stones, place, { heaps, lines }) {
  const name = heaps.length > 1 ? [make("b", {}, lines[place].split(":")[0])] : [];
  const drawn = Array.from({ length: stones <= DRAWN_STONES ? stones : 0 }, () => make("span", { className: "stone" }));
  const count = drawn.length ? `${stones}` : lines[place].split(": ").at(-1);
  return make("div", { className: "heap" }, ...name, ...drawn, make("small", {}, count));
}

function rank({ rows, squares, marks, slanted }, row, legal, move) {
  const element = make("div", { className: "rank" });
  element.style.setProperty("--shift", slanted ? row : 0);
  [...rows[row]].forEach((mark, column) => {
    const name = squares[row]?.[column] ?? "";
    const free = mark === ".";
    // Where a whole column is one move, only its top square is named.
    const repeated = row > 0 && squares[row - 1]?.[column] === name;
    const square = make("button", { className: free ? "free" : `player-${marks.indexOf(mark)}`, onclick: () => move(name) }, free ? (repeated ? "" : name) : mark);
    square.disabled = !free || !legal.includes(name);
    square.ariaLabel = free ? name : `${name}: ${mark}`;
    if (repeated) square.tabIndex = -1;
    element.append(square);
  });
  return element;
}

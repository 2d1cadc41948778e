// What the parts of the hold'em page share: cards, the 13 × 13 chart, and asking the server.

import { byId, make, sentence } from "../dom.js";
import { stop, stream } from "../server.js";

const RANKS = "AKQJT98765432";
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const SLOW = 400; // milliseconds

export const PLAYERS = ["OOP", "IP"];
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export const CELLS = Array.from({ length: 169 }, (_, cell) => {
  const [row, column] = [Math.floor(cell / 13), cell % 13];
  const ranks = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)];
  const [ending, size] = row === column ? ["", 6] : row < column ? ["s", 4] : ["o", 12];
  return { name: ranks + ending, size };
});

const face = ([rank, suit]) => make("span", { className: `suit-${suit}` }, rank + SUITS[suit]);
export const faces = (cards) => cards.split(" ").map(face);

// A button for each of the 52 cards, whose value is its name.
export function deck(container, choose) {
  const cards = Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const button = (card) => make("button", { type: "button", value: card, ariaLabel: card, onclick: () => choose(card) }, face(card));
  container.replaceChildren(...cards.map(button));
  return [...container.children];
}

// A button for each cell. Tab stops at one of them, and the arrow keys move about.
export function chart(container) {
  const cells = CELLS.map(({ name }, k) => make("button", { type: "button", value: k, tabIndex: k ? -1 : 0 }, name));
  container.replaceChildren(...cells);
  container.onkeydown = (event) => {
    const next = cells[Number(event.target.value) + { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key]];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  };
  return cells;
}

// From below to the height, and from the left by the shares.
export function fill(cell, height, colours = ["#8cc4e8"], shares = [1]) {
  let left = 0;
  const stops = colours.map((colour, k) => `${colour} ${100 * left}% ${100 * (left += shares[k])}%`);
  cell.style.backgroundImage = `linear-gradient(to right, ${stops.join(", ")})`;
  cell.style.backgroundSize = `100% ${100 * height}%`;
  cell.classList.toggle("none", height < 0.002);
}

export function notify(id, text) {
  byId(id).hidden = !text;
  byId(id).textContent = text ? sentence(text) : "";
}

// Resolves to the task's result, or to undefined after showing what went wrong.
export async function request(task, fields, handlers = {}, signal = undefined) {
  let result;
  const error = ({ text }) => notify("trouble", text.replace(/^line \d+: /, ""));
  notify("trouble", "");
  await stream({ job: "holdem", task, ...fields }, { [task]: (value) => (result = value), error, ...handlers }, signal);
  return result;
}

let running = null;

// As `request`, for work on a solution: it shows progress, can be stopped, and replaces any before it.
export async function work(task, fields) {
  running?.abort();
  const [mine, ticket] = [(running = new AbortController()), crypto.randomUUID()];
  const slow = setTimeout(() => (byId("busy").hidden = false), SLOW);
  byId("solution").ariaBusy = true;
  byId("progress").textContent = "Working…";
  byId("stop").onclick = () => stop(ticket);
  const handlers = { progress: (text) => (byId("progress").textContent = text), warning: (text) => notify("warnings", text) };
  const result = await request(task, { ...fields, ticket }, handlers, mine.signal);
  clearTimeout(slow);
  if (running !== mine) return undefined;
  byId("busy").hidden = true;
  byId("solution").ariaBusy = false;
  return result;
}

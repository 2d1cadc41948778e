// The spot as a form: ranges that are painted or typed, the board, and the sizes.

import { byId, press, saveFile, tabs } from "../dom.js";
import { closeDraft, earlierGames, keepEdit } from "../earlier.js";
import { read, write } from "../storage.js";
import { CELLS, PLAYERS, chart, deck, fill, request } from "./parts.js";

const STORED = "subgame.v1.holdem";
const NAMES = ["board", "pot", "stack", "range OOP", "range IP", "bets", "raises"];
const form = byId("spot");
const field = (name) => form.elements[name];
const cells = chart(byId("painter"));
const cards = deck(byId("deck"), toggleCard);
const markPainted = tabs(byId("painted"), (value) => showRange(Number(value)));

let painted = 0;
let items = []; // the notation of each cell of the range that is being painted, or null if it cannot be read
let stroke = null; // the weight that the pointer lays down
let readings = 0;
let lastText = "";

export function spotText() {
  const lines = NAMES.filter((name) => field(name).value.trim()).map((name) => `${name}: ${field(name).value}`);
  return ["game: holdem", ...lines, field("more").value.trim()].join("\n").trimEnd() + "\n";
}

function changed() {
  if (spotText() !== lastText) keepEdit(lastText, spotText());
  showSpot();
}

function showSpot() {
  lastText = spotText();
  for (const card of cards) press(card, boardCards().includes(card.value));
  form.dispatchEvent(new Event("spotchange"));
  write("localStorage", STORED, [...NAMES, "more"].map((name) => [name, field(name).value]));
}

// They are among the earlier games of the catalog too, and can be deleted there.
function listEarlierSpots() {
  const spots = earlierGames().filter(({ text }) => text.startsWith("game: holdem"));
  const name = ({ text, time }) => `${/^board:(.*)$/m.exec(text)?.[1] ?? "No board"}, ${new Date(time).toLocaleString()}`;
  byId("earlier").replaceChildren(...spots.map((spot) => new Option(name(spot), spot.text)));
  byId("earlier").hidden = !spots.length;
}

const boardCards = () =>
  (field("board").value.replaceAll("10", "T").match(/[2-9TJQKA][cdhs]/gi) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());

function toggleCard(card) {
  const board = boardCards();
  field("board").value = (board.includes(card) ? board.filter((other) => other !== card) : [...board.slice(0, 4), card]).join(" ");
  changed();
}

async function showRange(player, shorten = false) {
  const [input, mine] = [field(`range ${PLAYERS[player]}`), ++readings];
  if (!shorten) items = null;
  markPainted(String((painted = player)));
  const range = await request("range", { text: input.value });
  if (mine !== readings || stroke !== null) return;
  items = range ? CELLS.map(() => "") : null;
  cells.forEach((cell) => showCell(cell, 0));
  for (const { cell, text, share } of range?.cells ?? []) {
    items[cell] = text;
    showCell(cells[cell], share);
  }
  byId("range-size").textContent = range ? `${Number(range.weight.toFixed(1))} of 1,326 hands` : "";
  if (range && shorten && input.value !== range.text) {
    input.value = range.text;
    changed();
  }
}

function showCell(cell, share) {
  fill(cell, share);
  press(cell, share > 0);
}

const itemOf = (cell, weight) => (weight ? CELLS[cell.value].name + (weight < 1 ? `:${weight}` : "") : "");

// A stroke that starts on a cell which has the brush's weight already rubs out.
function startStroke(cell) {
  if (!items || !cells.includes(cell)) return;
  const weight = byId("brush").value / 100;
  stroke = items[cell.value] === itemOf(cell, weight) ? 0 : weight;
  paint(cell);
}

function paint(cell) {
  if (stroke === null || !cells.includes(cell)) return;
  items[cell.value] = itemOf(cell, stroke);
  showCell(cell, stroke);
}

function endStroke() {
  if (stroke === null) return;
  stroke = null;
  setRange(items.filter(Boolean).join(", "));
}

function setRange(text) {
  field(`range ${PLAYERS[painted]}`).value = text;
  changed();
  showRange(painted, true);
}

function setLines(lines) {
  const more = lines.filter(([name]) => !NAMES.includes(name));
  for (const name of NAMES) field(name).value = lines.find((line) => line[0] === name)?.[1] ?? "";
  field("more").value = more.map(([name, value]) => (name === "more" ? value : `${name}: ${value}`)).join("\n");
  showSpot();
  return showRange(painted);
}

async function openText(text) {
  const lines = await request("form", { text });
  if (!lines) return;
  closeDraft();
  await setLines(lines);
  listEarlierSpots();
}

export async function startForm() {
  const examples = Object.entries((await request("examples", {})) ?? {});
  byId("earlier").before(...examples.map(([title, text]) => new Option(title, text)));
  listEarlierSpots();
  const stored = read("localStorage", STORED);
  if (Array.isArray(stored) && stored.every(Array.isArray)) await setLines(stored);
  else if (examples.length) await openText(examples[0][1]);
}

byId("painter").onpointerdown = (event) => event.button === 0 && startStroke(event.target);
byId("painter").onpointermove = (event) => paint(document.elementFromPoint(event.clientX, event.clientY));
byId("painter").onclick = (event) => {
  if (event.detail) return; // the pointer has painted already, so this is for the keyboard
  startStroke(event.target);
  endStroke();
};
document.onpointerup = document.onpointercancel = endStroke;
byId("brush").oninput = () => (byId("brush-weight").value = `${byId("brush").value}%`);
byId("clear").onclick = () => setRange("");
form.addEventListener("input", changed);
PLAYERS.forEach((name, player) => (field(`range ${name}`).onchange = () => showRange(player)));
byId("examples").onchange = async ({ target }) => {
  if (target.value) await openText(target.value);
  target.value = "";
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await openText(await target.files[0].text());
  target.value = "";
};
byId("save").onclick = () => saveFile("spot.game", spotText());

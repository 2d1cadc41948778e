// A table for two players, edited cell by cell. Every change rewrites the text.

import { byId, keepingFocus, make } from "./dom.js";
import { pasteTable } from "./opening.js";
import { editText, openGame, state, watch } from "./state.js";

const BLANK = "players: Row, Column\n\n|      | Left | Right |\n| Up   | 0, 0 | 0, 0  |\n| Down | 0, 0 | 0, 0  |\n";
const NUMBER = /^[-−]?\d+(\.\d+|\/0*[1-9]\d*)?$/;
const container = byId("grid");
const suspects = new Set(); // the fields that have changed since the table could last be read
let table = null;
let written = null; // the game that the cells stand for
let writing = false;
let place = -1; // of the keyboard among the controls, while they are out of date

// Null says that the game is no such table, and undefined that it cannot be read.
export function showGrid(grid) {
  if (written === state.game) return;
  [table, written] = [grid, state.game];
  container.inert = false;
  if (grid) {
    build();
    if (document.activeElement === document.body) controls()[place]?.focus();
    return;
  }
  const why = grid === null ? "The grid is for tables of two players, up to 400 cells." : "Mend the text first.";
  const start = make("button", { onclick: () => openGame({ text: BLANK }) }, "Start a new table");
  container.replaceChildren(make("div", { className: "empty" }, make("p", {}, why), start));
}

const controls = () => [...container.querySelectorAll("button, input")];

// Marks and returns the field that is to blame for a mistake, if the grid made it.
export function markCell(error) {
  const fields = [...container.querySelectorAll("input")];
  for (const input of fields) input.ariaInvalid = null;
  if (!error) suspects.clear();
  if (!error || !table || written !== state.game) return null;
  const changed = [...suspects].reverse().filter((input) => input.isConnected);
  const doubtful = [...changed, ...fields].filter((input) => input.closest("td") && !NUMBER.test(input.value.trim()));
  const onTheLine = (input) => input.closest("tr")?.rowIndex === error.line - table.head.length - 3;
  const quoted = (input) => !input.value.trim() || error.text.includes(`'${input.value.trim()}`);
  const likely = [...doubtful.filter(onTheLine), ...changed.filter(onTheLine)];
  const wrong = likely.find(quoted) ?? likely[0] ?? changed[0] ?? null;
  if (wrong) wrong.ariaInvalid = true;
  return wrong;
}

const label = (name) => (/^[\p{L}\p{N}]+( [\p{L}\p{N}]+)*$/u.test(name) ? name : JSON.stringify(name));
const playerLabel = (name) =>
  / x | and |^(part|let|types|players|title|description|format|upfront|chance|nature)\b/i.test(name)
    ? JSON.stringify(name)
    : label(name);

function write(cause) {
  const rows = [
    ["", ...table.columns.map(label)],
    ...table.rows.map((name, i) => [label(name), ...table.cells[i].map((cell) => cell.join(", "))]),
  ];
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  const lines = rows.map((row) => `| ${row.map((cell, j) => cell.padEnd(widths[j])).join(" | ")} |`);
  writing = true;
  editText([...table.head, `players: ${table.players.map(playerLabel).join(", ")}`, "", ...lines, ""].join("\n"), cause);
  [written, writing] = [state.game, false];
}

function field(list, position, name, className) {
  const input = make("input", { value: list[position], className, ariaLabel: name, spellcheck: false });
  const fit = () => (input.style.width = `${Math.min(Math.max(input.value.length, 2), 22) + 0.8}ch`);
  input.onfocus = () => input.select();
  input.oninput = () => {
    list[position] = input.value.trim();
    suspects.delete(input);
    suspects.add(input);
    fit();
    write("typing");
  };
  fit();
  return input;
}

function reshaping(text, ariaLabel, change) {
  const onclick = () => {
    change();
    write("editing");
    keepingFocus(container, build);
    if (text !== "×") container.querySelector(`[aria-label="${ariaLabel}"]`).focus();
  };
  return make("button", { className: "quiet small", ariaLabel, onclick }, text);
}

function unusedName(stem, names) {
  let number = names.length + 1;
  while (names.includes(`${stem}${number}`)) number += 1;
  return `${stem}${number}`;
}

function addRow() {
  table.rows.push(unusedName("R", table.rows));
  table.cells.push(table.columns.map(() => ["0", "0"]));
}

function addColumn() {
  table.columns.push(unusedName("C", table.columns));
  for (const row of table.cells) row.push(["0", "0"]);
}

// Payoffs without names go in from the cell in hand if they fit there, and otherwise from the corner.
function takePayoffs(payoffs, cell) {
  if (!table || written !== state.game) return false;
  const at = cell?.isConnected ? [cell.parentElement.rowIndex - 1, cell.cellIndex - 1] : [0, 0];
  const fits = at[0] + payoffs.length <= table.rows.length && at[1] + payoffs[0].length <= table.columns.length;
  const [top, left] = fits ? at : [0, 0];
  while (table.rows.length < payoffs.length) addRow();
  while (table.columns.length < payoffs[0].length) addColumn();
  payoffs.forEach((row, i) => table.cells[top + i].splice(left, row.length, ...row));
  write("editing");
  keepingFocus(container, build);
  return true;
}

function build() {
  const { players, rows, columns, cells } = table;
  const heading = (names, k, kind, seat, remove) =>
    make("th", {}, make("div", {},
      field(names, k, `Name of ${kind} ${k + 1}`, `player-${seat}`),
      names.length > 1 && reshaping("×", `Remove ${kind} ${k + 1}`, () => (names.splice(k, 1), remove())),
    ));
  const cell = (pair, i, j) =>
    make("td", {}, make("div", {}, ...["Row", "Column"].map((who, seat) =>
      field(pair, seat, `${who} player's payoff in row ${i + 1}, column ${j + 1}`, `player-${seat}`),
    )));
  const top = columns.map((_, j) => heading(columns, j, "column", 1, () => cells.forEach((row) => row.splice(j, 1))));
  const body = cells.map((row, i) =>
    make("tr", {}, heading(rows, i, "row", 0, () => cells.splice(i, 1)), ...row.map((pair, j) => cell(pair, i, j))),
  );
  container.replaceChildren(
    make("div", { className: "line" },
      make("label", {}, "Rows", field(players, 0, "Row player", "player-0")),
      make("label", {}, "Columns", field(players, 1, "Column player", "player-1")),
    ),
    make("table", { onkeydown: moveVertically }, make("tr", {}, make("th"), ...top), ...body),
    make("div", { className: "line" },
      reshaping("+ Row", "Add a row", addRow),
      reshaping("+ Column", "Add a column", addColumn),
    ),
    make("p", {}, "A payoff may be a fraction, or a formula with letters. Paste here to bring in a spreadsheet's table."),
  );
}

function moveVertically(event) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  if (!step || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  const cell = event.target.closest("td, th");
  const side = [...cell.querySelectorAll("input")].indexOf(event.target);
  const next = event.currentTarget.rows[cell.parentElement.rowIndex + step]?.cells[cell.cellIndex];
  (next?.querySelectorAll("input")[side] ?? next?.querySelector("input"))?.focus();
}

// Until the server has read a new text, the cells are of the old one, and would be written over it.
watch(["game"], () => {
  if (!container.inert) place = controls().indexOf(document.activeElement);
  container.inert = !writing && written !== state.game;
});

document.addEventListener("paste", (event) => {
  const [pasted, focused] = [event.clipboardData.getData("text/plain"), document.activeElement];
  const elsewhere = focused.closest("dialog, .view :is(input:not([type]), textarea)");
  if (elsewhere || !container.offsetParent || !/[\n\t]/.test(pasted.trim())) return;
  event.preventDefault();
  pasteTable(pasted, (payoffs) => takePayoffs(payoffs, focused.closest(".grid td")));
});

// Reports, with tables that are never cut off: one that is too wide is tightened, or else set row by row.

import { make } from "./dom.js";

// Characters in a cell: a brief one is never broken, and a long one is not squeezed into a sliver.
const [BRIEF, LONG] = [12, 36];
const widths = new WeakMap();

// The server has escaped every label in this HTML. `adapt` may change it before it is measured.
export function setReport(element, html, adapt = () => {}) {
  element.innerHTML = html;
  adapt();
  fitTables(element);
}

export function fitTables(report) {
  for (const table of report.querySelectorAll("table:not(.scroller > *)")) prepare(table);
  const tables = [...report.querySelectorAll("table")];
  const tooWide = () => tables.filter(({ parentElement: box }) => box.scrollWidth > box.clientWidth + 1);
  for (const table of tables) table.classList.remove("tight", "by-row");
  for (const table of tooWide()) table.classList.add("tight");
  for (const table of tooWide()) table.classList.add("by-row");
  widths.set(report, report.offsetWidth);
  resized.observe(report);
}

function prepare(table) {
  const scroller = make("div", { className: "scroller" });
  table.replaceWith(scroller);
  scroller.append(table);
  const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent);
  for (const cell of table.querySelectorAll("td")) {
    cell.classList.toggle("brief", cell.textContent.length <= BRIEF);
    cell.classList.toggle("long", cell.textContent.length >= LONG);
    if (headings[cell.cellIndex] && headings[cell.cellIndex] !== "#") cell.dataset.heading = headings[cell.cellIndex];
  }
}

// In the next frame, since fitting changes the height of what is being observed.
const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (widths.get(target) !== target.offsetWidth) requestAnimationFrame(() => fitTables(target));
  }
});

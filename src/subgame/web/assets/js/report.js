// The answer in words and tables, and the working one step at a time.

import { byId, keepingFocus, make, sentence } from "./dom.js";
import { state, update, watch } from "./state.js";

// Characters in a cell: a brief one is never broken, and a long one is not squeezed into a sliver.
const [BRIEF, LONG] = [12, 36];
const answer = byId("answer");
const [back, chooser, next] = byId("stepper").children;
let steps = [];
let shownHtml = null;

// The server has escaped every label in this HTML.
export function setReport(element, html) {
  element.innerHTML = html;
  for (const table of element.querySelectorAll("table")) {
    const scroller = make("div", { className: "scroller" });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  for (const cell of element.querySelectorAll("td")) {
    cell.classList.toggle("brief", cell.textContent.length <= BRIEF);
    cell.classList.toggle("long", cell.textContent.length >= LONG);
  }
}

export function showMessage(text, canRetry = false) {
  [steps, shownHtml] = [[], null];
  byId("stepper").hidden = byId("unfinished").hidden = true;
  const retry = canRetry && make("button", { onclick: solveAgain }, "Solve again");
  answer.replaceChildren(text && make("div", { className: "empty" }, make("p", {}, sentence(text)), retry));
  byId("summary").textContent = text;
}

export function showResult(result) {
  steps = result.steps.length ? [...result.steps, { title: "The answer", html: result.html }] : [];
  byId("stepper").hidden = !steps.length;
  byId("unfinished").hidden = !result.cut;
  if (steps.length) {
    chooser.replaceChildren(...steps.map(({ title }, k) => new Option(`${k + 1} of ${steps.length}: ${title}`, k)));
    return showStep();
  }
  if (result.html !== shownHtml) {
    shownHtml = result.html;
    keepingFocus(answer, () => {
      setReport(answer, result.html);
      if (result.listed) offerRows();
    });
    byId("summary").textContent = spoken(answer.querySelector("p"));
  }
  const choice = answer.querySelectorAll("input")[state.equilibrium < result.count ? state.equilibrium : 0];
  if (choice) choice.checked = true;
}

// The bare text of a set fraction would run its digits together.
const spoken = (line) =>
  [...(line?.childNodes ?? [])].map((node) => node.getAttribute?.("alttext") ?? node.textContent).join("");

function offerRows() {
  const table = answer.querySelector("table");
  table.classList.add("choices");
  table.tHead.rows[0].prepend(make("th", { ariaLabel: "Shown in the picture" }));
  [...table.tBodies[0].rows].forEach((row, equilibrium) => {
    const radio = make("input", { type: "radio", name: "equilibrium", ariaLabel: `Equilibrium ${equilibrium + 1}` });
    radio.onchange = () => update({ equilibrium });
    row.addEventListener("click", (event) => event.target !== radio && radio.click());
    row.prepend(make("td", {}, radio));
  });
}

function showStep() {
  const step = Math.max(0, Math.min(Math.trunc(state.step), steps.length - 1));
  shownHtml = null;
  chooser.value = step;
  back.ariaDisabled = step === 0;
  next.ariaDisabled = step === steps.length - 1;
  setReport(answer, steps[step].html);
  byId("summary").textContent = steps[step].title;
}

function goTo(step) {
  if (!steps[step]) return;
  update({ step });
  answer.scrollTo(0, 0);
}

const solveAgain = () => update({ attempt: Date.now() });

byId("again").onclick = solveAgain;
back.onclick = () => goTo(chooser.selectedIndex - 1);
next.onclick = () => goTo(chooser.selectedIndex + 1);
chooser.onchange = () => goTo(chooser.selectedIndex);
watch(["step"], () => steps.length && showStep());

// A presenter's clicker sends Page Up and Page Down.
document.addEventListener("keydown", (event) => {
  const button = { PageUp: back, PageDown: next }[event.key];
  if (!button || !steps.length || state.view !== "working" || event.target.closest(".editor, dialog, select")) return;
  event.preventDefault();
  button.click();
});

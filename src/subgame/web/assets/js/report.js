// The answer in words and tables, and the working one step at a time.

import { byId, keepingFocus, make, sentence } from "./dom.js";
import { state, update, watch } from "./state.js";
import { setReport } from "./tables.js";

const PAGE = 0.85; // of the visible height, so that a line or two stays in sight
const answer = byId("answer");
const [back, chooser, next] = byId("stepper").children;
let steps = [];
let shownHtml = null;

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
  if (result.html !== shownHtml || result.listed !== Boolean(answer.querySelector(".choices"))) {
    shownHtml = result.html;
    keepingFocus(answer, () => {
      setReport(answer, result.html, result.listed ? offerRows : undefined);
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
  chooser.value = step;
  back.ariaDisabled = step === 0;
  next.ariaDisabled = step === steps.length - 1;
  if (steps[step].html !== shownHtml) setReport(answer, steps[step].html);
  shownHtml = steps[step].html;
  byId("summary").textContent = steps[step].title;
}

function goTo(step) {
  if (!steps[step]) return;
  update({ step });
  answer.scrollTo(0, 0);
  if (byId("reading").getBoundingClientRect().top < 0) byId("reading").scrollIntoView();
}

const solveAgain = () => update({ attempt: Date.now() });

byId("again").onclick = solveAgain;
back.onclick = () => goTo(chooser.selectedIndex - 1);
next.onclick = () => goTo(chooser.selectedIndex + 1);
chooser.onchange = () => goTo(chooser.selectedIndex);
watch(["step"], () => steps.length && showStep());

// Scrolls towards what is out of sight in this direction, and says whether there was any.
function scrollOn(report, direction) {
  const { top, bottom } = report.getBoundingClientRect();
  const within = direction > 0 ? report.scrollHeight - report.clientHeight - report.scrollTop : report.scrollTop;
  const beyond = direction > 0 ? bottom - innerHeight : -top; // where the whole page scrolls, as on a phone
  const margin = parseFloat(getComputedStyle(report).paddingBottom);
  if (within > margin) report.scrollBy(0, direction * PAGE * report.clientHeight);
  else if (beyond > margin) scrollBy(0, direction * PAGE * innerHeight);
  return within > margin || beyond > margin;
}

// A presenter's clicker sends Page Up and Page Down. They must not move the menu or the slider that was last used.
document.addEventListener("keydown", (event) => {
  const direction = { PageUp: -1, PageDown: 1 }[event.key];
  if (!direction || event.ctrlKey || event.metaKey || event.target.closest("textarea, dialog")) return;
  event.preventDefault();
  if (state.view === "play") scrollOn(byId("coaching"), direction);
  else if (!scrollOn(answer, direction)) goTo(chooser.selectedIndex + direction);
});

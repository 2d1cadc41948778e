// A slider for each parameter and for the assortment, with a field for any exact value.

import { byId, make, press } from "./dom.js";
import { state, update, watch } from "./state.js";

const ASSORTMENT = {
  name: "Assortment",
  key: "the assortment", // no parameter can have this name
  usual: "0",
  stops: "0 1/20 1/10 3/20 1/5 1/4 3/10 1/3 2/5 9/20 1/2 11/20 3/5 2/3 7/10 3/4 4/5 17/20 9/10 19/20 1".split(" "),
  value: () => state.assortment || "0",
  changes: (value) => ({ assortment: value === "0" ? "" : value }),
};
let shown = "[]";
let rows = [];
let offer = { varies: [] };
let solvedEnds = ["", ""];

// `state.vary` is a key, which leaves the range to the server, or has one as in K=0..1.
const variedKey = () => state.vary.split("=")[0];
const chosenEnds = () => state.vary.split("=")[1]?.split("..");

function approximately(text) {
  const [top, bottom = 1] = text.split("/");
  return Number(top) / Number(bottom);
}

function parameter({ name, default: usual, stops }) {
  const value = () => (state.settings[name]?.default === usual ? String(state.settings[name].value) : usual);
  const changes = (value) => {
    const { [name]: _, ...others } = state.settings;
    return { settings: value === usual ? others : { ...others, [name]: { value, default: usual } } };
  };
  return { name, key: name, usual, stops, value, changes };
}

// The ends of the range over which a parameter is varied. One that is left empty is infinite.
function rangeFields(name, key) {
  const ends = [["Lowest", "−∞"], ["Highest", "∞"]].map(([end, placeholder]) => make("input", { ariaLabel: `${end} ${name}`, placeholder }));
  const element = make("span", { className: "ends" }, "from", ends[0], "to", ends[1]);
  element.onchange = () => update({ vary: `${key}=${ends.map((end) => end.value.trim()).join("..")}`, step: 0 });
  const follow = () => ends.forEach((end, k) => document.activeElement !== end && (end.value = (chosenEnds() ?? solvedEnds)[k] ?? ""));
  return { element, follow };
}

function row({ name, key, usual, stops, value: valueNow, changes }) {
  const range = make("input", { type: "range", max: stops.length - 1, ariaLabel: name });
  const field = make("input", { size: 5, ariaLabel: `Value of ${name}`, placeholder: usual || "any" });
  const reset = make("button", { className: "quiet small", ariaLabel: `Reset ${name}`, title: "Reset" }, "↺");
  const every = make("button", { className: "quiet small", ariaLabel: `Every value of ${name}` }, "Every value");
  const ends = rangeFields(name, key);
  const set = (value) => update({ ...changes(value), ...(variedKey() === key && { vary: "" }) });
  range.oninput = () => set(stops[range.value]);
  field.oninput = () => set(field.value.trim() || usual);
  field.onblur = () => follow();
  reset.onclick = () => (set(usual), range.focus());
  every.onclick = () => {
    solvedEnds = ["", ""];
    update({ vary: variedKey() === key ? "" : key, step: 0 });
  };
  const element = make("div", { className: "slider" }, make("var", {}, name), range, field, reset, every, ends.element);

  function follow() {
    const value = valueNow();
    const gaps = stops.map((stop) => Math.abs(approximately(stop) - approximately(value)));
    const nearest = stops.includes(value) ? stops.indexOf(value) : gaps.indexOf(Math.min(...gaps));
    if (nearest >= 0) range.value = nearest;
    range.ariaValueText = value || "any";
    if (document.activeElement !== field) field.value = value;
    reset.disabled = value === usual;
    every.hidden = !offer.varies.includes(key);
    const varied = variedKey() === key && !every.hidden;
    press(every, varied);
    ends.element.hidden = !varied;
    ends.follow();
    element.classList.toggle("varying", !value || varied);
  }

  return { element, follow };
}

const assortment = row(ASSORTMENT);
assortment.element.title = "The chance of meeting one's own kind, from 0 to 1";

function followAll() {
  for (const { follow } of [assortment, ...rows]) follow();
  assortment.element.hidden = state.view !== "population" || !offer.assortment;
}

export function showSliders(sliders) {
  if (shown === JSON.stringify(sliders)) return;
  shown = JSON.stringify(sliders);
  rows = sliders.map(parameter).map(row);
  byId("sliders").replaceChildren(...[assortment, ...rows].map(({ element }) => element));
  followAll();
}

// "Every value" is there only where the view and the concept can give it.
export function offerVarying(offered) {
  offer = offered;
  followAll();
}

export function showRange(ends) {
  solvedEnds = ends ?? ["", ""];
  followAll();
}

// An edit may take a parameter away, or give it a new value. What was chosen for it must not come back later.
export function forgetLapsedChoices(sliders) {
  const settings = Object.entries(state.settings);
  const kept = settings.filter(([name, setting]) => sliders.some((one) => one.name === name && one.default === setting?.default));
  if (kept.length < settings.length) update({ settings: Object.fromEntries(kept) });
  if (state.vary && ![ASSORTMENT.key, ...sliders.map(({ name }) => name)].includes(variedKey())) update({ vary: "" });
}

byId("sliders").append(assortment.element);
watch(["settings", "assortment", "vary", "view"], followAll);

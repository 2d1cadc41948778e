// A slider for each parameter, with a field for any exact value.

import { byId, make, press } from "./dom.js";
import { state, update, watch } from "./state.js";

const VARYING_VIEWS = ["equilibria", "working", "dominance", "population"];
let shown = "[]";
let followers = [];

function approximately(text) {
  const [top, bottom = 1] = text.split("/");
  return Number(top) / Number(bottom);
}

function row({ name, default: usual, stops, vary }) {
  const range = make("input", { type: "range", max: stops.length - 1, ariaLabel: name });
  const field = make("input", { size: 5, ariaLabel: `Value of ${name}`, placeholder: usual || "any" });
  const reset = make("button", { className: "quiet small", ariaLabel: `Reset ${name}`, title: "Reset" }, "↺");
  const every = make("button", { className: "quiet small", ariaLabel: `Every value of ${name}` }, "Every value");
  const set = (value) => {
    const { [name]: _, ...others } = state.settings;
    const settings = value === usual ? others : { ...others, [name]: { value, default: usual } };
    update(state.vary === vary ? { settings, vary: "" } : { settings });
  };
  range.oninput = () => set(stops[range.value]);
  field.oninput = () => set(field.value.trim() || usual);
  field.onblur = () => follow();
  reset.onclick = () => (set(usual), range.focus());
  every.onclick = () => update({ vary: state.vary === vary ? "" : vary });
  const element = make("div", { className: "slider" }, make("var", {}, name), range, field, reset, every);

  function follow() {
    const setting = state.settings[name];
    const value = setting?.default === usual ? String(setting.value) : usual;
    const gaps = stops.map((stop) => Math.abs(approximately(stop) - approximately(value)));
    const nearest = stops.includes(value) ? stops.indexOf(value) : gaps.indexOf(Math.min(...gaps));
    if (nearest >= 0) range.value = nearest;
    range.ariaValueText = value || "any";
    if (document.activeElement !== field) field.value = value;
    reset.disabled = value === usual;
    every.hidden = !vary || !VARYING_VIEWS.includes(state.view);
    press(every, state.vary === vary);
    element.classList.toggle("varying", !value || (state.vary === vary && !every.hidden));
  }

  follow();
  followers.push(follow);
  return element;
}

export function showSliders(sliders) {
  if (shown !== JSON.stringify(sliders)) {
    shown = JSON.stringify(sliders);
    followers = [];
    byId("sliders").replaceChildren(...sliders.map(row));
  }
}

// An edit may take a parameter away, or give it a new value. What was chosen for it must not come back later.
export function forgetLapsedChoices(sliders) {
  const settings = Object.entries(state.settings);
  const kept = settings.filter(([name, setting]) => sliders.some((one) => one.name === name && one.default === setting?.default));
  if (kept.length < settings.length) update({ settings: Object.fromEntries(kept) });
  if (state.vary && !sliders.some((slider) => slider.vary === state.vary)) update({ vary: "" });
}

watch(["settings", "vary", "view"], () => followers.forEach((follow) => follow()));

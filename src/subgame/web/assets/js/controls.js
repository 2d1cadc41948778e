// The tabs, and the options of each view.

import CONCEPTS from "./concepts.js";
import { byId, make, tabs } from "./dom.js";
import { state, update, watch } from "./state.js";

const FIRST_AGAIN = { equilibrium: 0, step: 0 };
const markTab = tabs(byId("views"), (view) => {
  const steps = [view, state.view].includes("dominance") ? { step: 0 } : {}; // its steps are not those of the working
  if (view !== state.view) update({ view, kind: "", ...steps });
});

function bind(key, property, more = {}) {
  const control = byId(key);
  const value = () => (typeof state[key] === "number" ? Number(control[property]) : control[property]);
  control.onchange = () => update({ [key]: value(), ...more });
  watch([key], () => (control[property] = state[key]));
}

// The server says what applies to the game in hand. A concept that does not is kept in the state for the next game.
export function showOffer({ views, noun, concepts, concept, pure }) {
  const menu = byId("concept");
  if ([...menu.options].map((option) => option.value).join() !== concepts.join()) {
    menu.replaceChildren(...concepts.map((name) => make("option", { value: name }, CONCEPTS[name])));
  }
  menu.value = concept;
  byId("pure").disabled = !pure;
  byId("pure").checked = pure && state.pure;
  for (const tab of byId("views").children) {
    tab.disabled = !views.includes(tab.value);
    tab.title = tab.disabled ? `This does not apply to ${noun}.` : "";
  }
  if (!views.includes(state.view)) update({ view: views[0], kind: "", step: 0 });
}

bind("concept", "value", FIRST_AGAIN);
bind("pure", "checked", FIRST_AGAIN);
bind("rounds", "checked", { step: 0 });
for (const key of ["weak", "subgames", "coach"]) bind(key, "checked");
for (const key of ["start", "seconds"]) bind(key, "value");

watch(["view"], () => {
  markTab(state.view);
  byId("stage").dataset.view = state.view;
  for (const control of document.querySelectorAll("[data-views]")) {
    control.hidden = !control.dataset.views.split(" ").includes(state.view);
  }
});

// The tabs, and the options of each view.

import CONCEPTS from "./concepts.js";
import { byId, make, press, tabs } from "./dom.js";
import { hasPureForm, state, update, watch } from "./state.js";

const markTab = tabs(byId("views"), (view) => view !== state.view && update({ view, kind: "" }));
const FIRST_AGAIN = { equilibrium: 0, step: 0 };

function bind(key, property, more = {}) {
  const control = byId(key);
  const value = () => (typeof state[key] === "number" ? Number(control[property]) : control[property]);
  control.onchange = () => update({ [key]: value(), ...more });
  watch([key], () => (control[property] = state[key]));
}

const offered = [...CONCEPTS, { name: "approximate", label: "Nash, approximate" }];
byId("concept").append(...offered.map(({ name, label }) => make("option", { value: name }, label)));

bind("concept", "value", FIRST_AGAIN);
bind("pure", "checked", FIRST_AGAIN);
for (const key of ["weak", "subgames", "coach"]) bind(key, "checked");
for (const key of ["start", "assortment", "seconds"]) bind(key, "value");

watch(["concept"], () => (byId("pure").disabled = !hasPureForm(state.concept)));
watch(["view"], () => {
  markTab(state.view);
  byId("stage").dataset.view = state.view;
  for (const control of document.querySelectorAll("[data-views]")) {
    control.hidden = !control.dataset.views.split(" ").includes(state.view);
  }
});

byId("present").onclick = () => press(byId("present"), document.documentElement.classList.toggle("presenting"));

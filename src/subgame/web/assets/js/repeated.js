// The controls of the view of a game that is played again and again.

import { byId, make } from "./dom.js";
import { state, update, watch } from "./state.js";

const QUESTIONS = {
  trigger: "The trigger strategy",
  test: "Test a strategy",
  payoffs: "The folk theorem",
  rounds: "A known last round",
  tournament: "A tournament",
};
const STRATEGIES = [
  "tit-for-tat", "grim", "win-stay-lose-shift", "tit-for-two-tats", "suspicious-tit-for-tat",
  "always-cooperate", "always-defect", "generous-tit-for-tat", "random",
];
const EXAMPLE = `state calm: play cooperate
  if anyone deviates: go to angry
state angry: play defect
  otherwise: go to calm
`;
const DEFAULTS = { question: "trigger", strategy: STRATEGIES[0], text: EXAMPLE, explain: false };

const choices = (pairs) => make("select", {}, ...pairs.map(([value, text]) => new Option(text, value)));
const box = (size, placeholder) => make("input", { size, placeholder });
const among = (...questions) => ({ question }) => questions.includes(question);
const always = () => true;

// For each field: its name on the page, its control, and when it is shown.
const FIELDS = {
  question: ["Question", choices(Object.entries(QUESTIONS)), always],
  strategy: ["Strategy", choices([...STRATEGIES.map((name) => [name, name]), ["written", "Write your own"]]), among("test")],
  discount: ["Discount factor", box(5, "like 0.6"), always],
  rounds: ["Rounds", box(4, "2"), among("rounds", "tournament")],
  punish_for: ["Punish for", box(6, "ever"), among("trigger")],
  sustain: ["Sustain", box(7, "like 2, 3"), among("payoffs")],
  noise: ["Noise", box(4, "0"), among("tournament")],
  cooperate: ["Cooperate", box(8, "automatic"), among("trigger", "test", "tournament")],
  punish: ["Punish", box(8, "automatic"), among("trigger", "test", "tournament")],
  explain: ["Working", make("input", { type: "checkbox" }), always],
  text: [
    "States",
    make("textarea", { rows: 4, cols: 44, wrap: "off", spellcheck: false }),
    ({ question, strategy }) => question === "test" && strategy === "written",
  ],
};

const property = (control) => (control.type === "checkbox" ? "checked" : "value");
const chosen = () => ({ ...DEFAULTS, ...state.repeated });

for (const [key, [name, control]] of Object.entries(FIELDS)) {
  control.id = `repeated-${key}`;
  control[key === "text" ? "oninput" : "onchange"] = () => update({ repeated: { ...chosen(), [key]: control[property(control)] }, kind: "" });
  const parts = control.type === "checkbox" ? [control, name] : [`${name} `, control];
  byId("sliders").before(make("label", { hidden: true }, ...parts));
}

watch(["view", "repeated"], () => {
  const values = chosen();
  for (const [key, [, control, isShown]] of Object.entries(FIELDS)) {
    control[property(control)] = values[key] ?? "";
    control.parentElement.hidden = state.view !== "repeated" || !isShown(values);
  }
  byId("repeated-rounds").placeholder = values.question !== "tournament" ? "2" : values.discount ? "no end" : "200";
});

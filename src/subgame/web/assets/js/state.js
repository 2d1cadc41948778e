// Everything that the user has chosen. The rest of the page follows from it.

import CONCEPTS from "./concepts.js";

const FIRST_GAME = `title: Market entry
players: HP, Dell
let monopoly = 5

HP:
  Out: 0, monopoly
  Enter:
    HP x Dell:
      |             | Tough  | Accommodate |
      | Tough       | -2, -1 | 0, -3       |
      | Accommodate | -3, 1  | 1, 2        |
`;

// These belong to one game, and start afresh with the next.
const OF_A_GAME = { settings: {}, vary: "", start: "", assortment: "", repeated: {}, kind: "", equilibrium: 0, step: 0 };

export const DEFAULTS = {
  game: { text: FIRST_GAME },
  edited: false,
  editor: "text",
  view: "equilibria",
  concept: "nash",
  pure: false,
  weak: false,
  subgames: false,
  coach: true,
  seconds: 30,
  attempt: 0,
  ...OF_A_GAME,
};

export const state = { ...DEFAULTS };
const watchers = [];

// Calls `react(changes, before)` whenever one of these keys changes.
export function watch(keys, react) {
  watchers.push({ keys, react });
}

export function update(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes)) react(changes, before);
  }
}

// `edited: false` among the changes marks that this is another game, and no edit of the last.
export const openGame = (game, more = {}) => update({ ...OF_A_GAME, game, edited: false, ...more });

export const editText = (text) => update({ game: { text }, edited: true });

export const isAnotherGame = (changes) => changes.edited === false;

// What decides the result. The server remembers results by it, so it holds nothing else.
export function question() {
  const { game, settings, view, seconds, attempt, vary, concept, weak, start, assortment } = state;
  const solving = { concept, vary, pure: state.pure && hasPureForm(concept) };
  const own = { equilibria: solving, working: solving, dominance: { weak, vary }, population: { start, assortment, vary } };
  own.repeated = { repeated: state.repeated };
  return { game, settings, view, seconds, attempt, ...own[view] };
}

export const look = () => ({ kind: state.kind, equilibrium: state.equilibrium, subgames: state.subgames });

export const hasPureForm = (concept) => CONCEPTS.some(({ name, pure }) => name === concept && pure);

// Everything that the user has chosen. The rest of the page follows from it.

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
  rounds: false,
  subgames: false,
  coach: true,
  seconds: 30,
  attempt: 0,
  ...OF_A_GAME,
};

export const state = { ...DEFAULTS };
const watchers = [];

// Calls `react(changes, before, cause)` whenever one of these keys changes.
export function watch(keys, react) {
  watchers.push({ keys, react });
}

// The cause of a change to the game is "opening", "pasting", "typing", "editing" or "undo".
export function update(changes, cause = "opening") {
  const before = { ...state };
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes)) react(changes, before, cause);
  }
}

// `edited: false` among the changes marks that this is another game, and no edit of the last.
export function openGame(game, more = {}, cause = "opening") {
  const { text } = state.repeated; // a strategy that was typed out serves the next game too
  update({ ...OF_A_GAME, repeated: text ? { text } : {}, game, edited: false, ...more }, cause);
}

export const editText = (text, cause) => update({ game: { text }, edited: true }, cause);

export const isAnotherGame = (changes) => changes.edited === false;

// What decides the result. The server remembers results by it, so it holds nothing else.
export function question() {
  const { game, settings, view, seconds, attempt, vary, concept, pure, weak, start, assortment } = state;
  const solving = { concept, vary, pure };
  const own = { equilibria: solving, working: solving, dominance: { weak, vary }, population: { start, assortment, vary } };
  own.repeated = { repeated: state.repeated };
  return { game, settings, view, seconds, attempt, ...own[view] };
}

export const isStepped = () => state.view === "working" || (state.view === "dominance" && state.rounds);

export function look() {
  const { kind, equilibrium, subgames, step } = state;
  return { kind, equilibrium, subgames, stepped: isStepped(), step: Math.trunc(step) };
}

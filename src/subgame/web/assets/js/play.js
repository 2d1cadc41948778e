// A match against the computer. The server deals, and sends only what this seat may see.

import { drawPosition } from "./board.js";
import { byId, make, sentence } from "./dom.js";
import { svgElement } from "./figure.js";
import { setReport } from "./report.js";
import { ask } from "./server.js";
import { isAnotherGame, state, watch } from "./state.js";

const OPPONENTS = {
  mcts: "Monte Carlo tree search",
  "learner:restricted": "Learner",
  "learner:safe": "Learner, cautious",
  "learner:best": "Learner, all out",
};
const SUITS = { s: "♠\ufe0e", h: "♥\ufe0e" };
const [opponent, seat, actions] = ["opponent", "seat", "actions"].map(byId);
let match = null;
let playedGame = null;
let pending = null;

const gameNow = () => JSON.stringify([state.game, state.settings]);

export const startMatchIfNone = () => playedGame || newMatch();

export function endMatch(text) {
  pending?.abort();
  match = pending = playedGame = null;
  byId("match").ariaBusy = false;
  for (const id of ["score", "felt", "board", "moves", "actions", "coaching"]) byId(id).replaceChildren();
  byId("prompt").textContent = text;
}

function newMatch() {
  endMatch("The computer is working out how to play…");
  playedGame = gameNow();
  send({ terms: { game: state.game, settings: state.settings, opponent: opponent.value, seat: seat.value } });
}

async function send(request) {
  if (pending) return;
  const mine = (pending = new AbortController());
  const { coach } = state;
  byId("match").ariaBusy = true;
  const reply = await ask({ job: "play", match, coach, ...request }, mine.signal);
  if (mine.signal.aborted) return;
  pending = null;
  byId("match").ariaBusy = false;
  if (reply.error) return (byId("prompt").textContent = sentence(reply.error.text));
  show(reply.table);
  if (coach !== state.coach) send({});
}

function offer(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

function show(table) {
  const { players, turn, outcome } = table;
  const seen = turn ?? outcome;
  match = table.match;
  offer(opponent, table.opponents.map((name) => [name, OPPONENTS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("-", " ")]));
  offer(seat, [["", "Automatic"], ...players.map((name) => [name, name]), ["alternate", "Each in turn"]]);
  const fact = (name, value, className = "") => make("div", {}, make("small", {}, name), make("b", { className }, value));
  byId("score").replaceChildren(
    fact(seen.cards ? "Hand" : table.diagram ? "Game" : "Round", table.hand),
    fact("You are", players[table.seat], `player-${table.seat % 7}`),
    fact(seen.cards ? "Chips" : "Total", table.total),
  );
  byId("felt").replaceChildren(...(seen.cards ? felt(seen.cards, table) : []));
  byId("moves").replaceChildren(...seen.moves.filter((move) => !seen.cards || move.seat !== null).map((move) => told(move, table)));
  byId("prompt").replaceChildren(turn ? prompt(turn) : table.verdict, ...(table.notice ? [make("small", {}, table.notice)] : []));
  showActions(table);
  setReport(byId("coaching"), table.coach ?? "");
  if (table.chart) byId("coaching").prepend(svgElement(table.chart));
}

function prompt({ cards, infoset }) {
  if (cards) return cards.to_call === "0" ? "Your move." : `Your move: ${cards.to_call} to call.`;
  return infoset === "start" || infoset.startsWith("after ") ? "Your move." : `Your move. You know: ${infoset}`;
}

function told(move, { players, seat }) {
  const who = move.seat === null ? "Chance" : move.seat === seat ? "You" : players[move.seat];
  const className = move.seat === null ? "" : `player-${move.seat % 7}`;
  return make("li", {}, make("b", { className }, who), " ", move.action ?? make("i", {}, "unseen"));
}

function card(name, owner) {
  const face = name?.replace(/[sh]$/, (suit) => SUITS[suit]) ?? "";
  const className = `playing-card ${!name ? "down" : name.endsWith("h") ? "red" : ""}`;
  const image = make("span", { className, role: "img", ariaLabel: `${owner}: ${face || "face down"}` }, face);
  return make("div", { className: "place" }, image, make("small", { ariaHidden: true }, owner));
}

function felt({ hands, board, pot }, { players, seat }) {
  return [
    card(hands[seat], "You"),
    make("div", { className: "place" }, make("span", { className: "pot" }, pot), make("small", {}, "Pot")),
    ...(board ? [card(board, "Board")] : []),
    ...hands.flatMap((face, k) => (k === seat ? [] : [card(face, players[k])])),
  ];
}

const button = (text, request, className = "") => make("button", { className, onclick: () => send(request) }, text);

function showActions(table) {
  const { turn, outcome } = table;
  const focused = byId("match").contains(document.activeElement);
  const squares = table.diagram?.squares.flat() ?? [];
  drawPosition(byId("board"), table.diagram, turn?.actions ?? [], (move) => send({ move }));
  if (turn) actions.replaceChildren(...turn.actions.filter((move) => !squares.includes(move)).map((move) => button(move, { move })));
  else actions.replaceChildren(button(outcome.cards ? "Deal again" : "Play again", { deal: true }, "primary"));
  if (focused) byId("match").querySelector("button:enabled").focus();
}

opponent.onchange = seat.onchange = byId("new-match").onclick = newMatch;

watch(["game", "settings"], (changes) => {
  if (isAnotherGame(changes) || playedGame !== gameNow()) endMatch("");
  if (isAnotherGame(changes)) for (const select of [opponent, seat]) select.replaceChildren();
});
watch(["coach"], () => match && send({}));
watch(["view", "coach"], () => {
  const playing = state.view === "play";
  byId("reading").hidden = playing;
  byId("match").hidden = !playing;
  byId("coaching").hidden = !playing || !state.coach;
});

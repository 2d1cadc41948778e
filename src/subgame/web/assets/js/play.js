// A match against the computer. The server deals, and sends only what this seat may see.

import { byId, make, sentence } from "./dom.js";
import { svgElement } from "./figure.js";
import { setReport } from "./report.js";
import { ask } from "./server.js";
import { isAnotherGame, state, watch } from "./state.js";

const OPPONENTS = {
  "learner:restricted": "Learner",
  "learner:safe": "Learner, cautious",
  "learner:best": "Learner, all out",
};
const SUITS = { s: "♠\ufe0e", h: "♥\ufe0e" };
const [opponent, seat, actions] = ["opponent", "seat", "actions"].map(byId);
let match = null;
let playedGame = null;
let pending = null;

export function gameIsReady(ready, why) {
  const game = JSON.stringify([state.game, state.settings]);
  if (!ready) clear(sentence(why));
  else if (game !== playedGame) newMatch();
  playedGame = ready ? game : null;
}

function clear(text) {
  pending?.abort();
  match = pending = null;
  for (const id of ["score", "felt", "moves", "actions", "coaching"]) byId(id).replaceChildren();
  byId("prompt").textContent = text;
}

function newMatch() {
  clear("The computer is working out how to play…");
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
    fact(seen.cards ? "Hand" : "Round", table.hand),
    fact("You are", players[table.seat], `player-${table.seat % 7}`),
    fact(seen.cards ? "Chips" : "Total", table.total),
  );
  byId("felt").replaceChildren(...(seen.cards ? felt(seen.cards, table) : []));
  byId("moves").replaceChildren(...seen.moves.filter((move) => !seen.cards || move.seat !== null).map((move) => told(move, table)));
  byId("prompt").textContent = turn ? prompt(turn) : table.verdict;
  showActions(turn, seen.cards);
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

function showActions(turn, cards) {
  const focused = actions.contains(document.activeElement);
  const button = (text, request, className = "") => make("button", { className, onclick: () => send(request) }, text);
  if (turn) actions.replaceChildren(...turn.actions.map((move) => button(move, { move })));
  else actions.replaceChildren(button(cards ? "Deal again" : "Play again", { deal: true }, "primary"));
  if (focused) actions.firstElementChild.focus();
}

opponent.onchange = seat.onchange = byId("new-match").onclick = newMatch;

watch(["game"], (changes) => {
  if (!isAnotherGame(changes)) return;
  playedGame = null;
  clear("");
  for (const select of [opponent, seat]) select.replaceChildren();
});
watch(["coach"], () => match && send({}));
watch(["view", "coach"], () => {
  const playing = state.view === "play";
  byId("reading").hidden = playing;
  byId("match").hidden = !playing;
  byId("coaching").hidden = !playing || !state.coach;
});

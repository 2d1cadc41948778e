// A match against the computer. The server deals, and sends only what this seat may see.

import { drawPosition } from "./board.js";
import { byId, make, sentence, toast } from "./dom.js";
import { ask } from "./server.js";
import { isAnotherGame, state, watch } from "./state.js";
import { read, write } from "./storage.js";
import { svgElement } from "./svg.js";
import { setReport } from "./tables.js";

const OPPONENTS = {
  mcts: "Monte Carlo tree search",
  "learner:restricted": "Learner",
  "learner:safe": "Learner, cautious",
  "learner:best": "Learner, all out",
};
const SUITS = { s: "♠\ufe0e", h: "♥\ufe0e" };
const [opponent, seat, actions] = ["opponent", "seat", "actions"].map(byId);
const STORED = "subgame.v2.match";
let match = null; // its `name`, its `terms`, and the number of moves `made`, of which the first is the deal
let game = null; // what the server calls the game in hand, whatever its spacing, comments and title
let pending = null;

const termsNow = () => ({ game, opponent: opponent.value, seat: seat.value });
const hasBegun = () => match?.made > 1;

// A match in which a move has been made goes on, whatever changes around it, until the user ends it.
export function followGame(identity) {
  game = identity;
  if (match) return reconsider();
  match = read("sessionStorage", STORED);
  if (hasBegun()) send({}, newMatch);
  else newMatch();
}

function reconsider() {
  const changed = Object.keys(match.terms).filter((key) => match.terms[key] !== termsNow()[key]);
  if (changed.length && !hasBegun()) return newMatch();
  const ofAnotherGame = changed.includes("game");
  byId("superseded").hidden = !changed.length;
  byId("superseded").firstElementChild.textContent = ofAnotherGame
    ? "The game has changed. This match is still of the game as it was."
    : `Your new ${changed.join(" and ")} will count from the next match.`;
  byId("stage").classList.toggle("superseded", ofAnotherGame);
}

function clear(text) {
  pending?.abort();
  match = pending = null;
  byId("match").ariaBusy = false;
  byId("superseded").hidden = true;
  byId("stage").classList.remove("superseded");
  for (const id of ["score", "felt", "board", "moves", "actions", "coaching"]) byId(id).replaceChildren();
  byId("prompt").textContent = text;
}

// Why there can be no new match.
export function refuseMatch(text) {
  if (hasBegun()) toast(text);
  else clear(text);
}

function newMatch() {
  clear("The computer is working out how to play…");
  write("sessionStorage", STORED, null);
  match = { terms: termsNow(), made: 0 };
  const terms = { ...match.terms, game: state.game, settings: state.settings };
  send({ terms }, clear);
}

// With `made`, the server ignores a move that was chosen before a reply went astray, and sends what was missed.
async function send(request, fail = catchUp) {
  if (pending) return;
  const mine = (pending = new AbortController());
  const { coach } = state;
  byId("match").ariaBusy = true;
  const reply = await ask({ job: "play", match: match.name, made: match.made, coach, ...request }, mine.signal);
  if (mine.signal.aborted) return;
  pending = null;
  byId("match").ariaBusy = false;
  if (!reply.table) return fail(sentence(reply.error?.text ?? "the reply was lost"));
  show(reply.table);
  if (request.terms) match.terms = { ...match.terms, opponent: opponent.value, seat: seat.value };
  write("sessionStorage", STORED, match);
  reconsider();
  if (coach !== state.coach) send({});
}

async function catchUp(trouble) {
  const [mine, { made }] = [match, match];
  await send({}, () => {});
  if (match === mine && match.made === made) byId("prompt").textContent = trouble;
}

function offer(select, options) {
  const chosen = select.length ? select.value : match.terms[select.id];
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

function show(table) {
  const { players, turn, outcome } = table;
  const seen = turn ?? outcome;
  Object.assign(match, { name: table.match, made: table.made });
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
  if (table.chart) byId("coaching").append(svgElement(table.chart));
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
  if (focused) byId("match").querySelector(":is(#board, #actions) button:enabled").focus();
}

opponent.onchange = seat.onchange = () => (match ? reconsider() : newMatch());
byId("new-match").onclick = byId("superseded").lastElementChild.onclick = newMatch;

watch(["game", "settings"], (changes) => (isAnotherGame(changes) || "settings" in changes) && !hasBegun() && clear(""));
watch(["coach"], () => match?.name && send({}));
watch(["view", "coach"], () => {
  const playing = state.view === "play";
  byId("reading").hidden = playing;
  byId("match").hidden = !playing;
  byId("coaching").hidden = !playing || !state.coach;
});

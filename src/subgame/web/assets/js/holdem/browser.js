// One point of a solution: what can happen next, the chart, and the hands of a cell.

import { byId, keepingFocus, make, press, tabs } from "../dom.js";
import { fitTables, setReport } from "../tables.js";
import { CELLS, PLAYERS, chart, deck, faces, fill, notify, percent } from "./parts.js";

const cells = chart(byId("strategy"));
const markShown = tabs(byId("shown"), (value) => showRange(Number(value)));
const cards = deck(byId("next-card"), (card) => goTo([...point.after, card]));
const total = (hands, figure) => hands.reduce((sum, hand) => sum + figure(hand), 0);
const chips = (amount) => amount.toFixed(2).replace(/^-(0\.00)$/, "$1");

let point, goTo;
let shown = 0;
let chosen = null;

export function showPoint(found, go) {
  [point, goTo] = [found, go];
  keepingFocus(byId("solved"), () => {
    const step = (move, k) => make("button", { className: "quiet small", onclick: () => go(point.after.slice(0, k)) }, move);
    byId("line").replaceChildren(...["start", ...point.after].map(step));
    byId("onward").replaceChildren(...point.actions.map(actionButton));
  });
  byId("situation").replaceChildren(...faces(point.board), ` · pot ${point.pot} · ${point.situation}`);
  notify("caution", point.caution);
  byId("next-card").hidden = !point.cards.length;
  for (const card of cards) card.disabled = !point.cards.includes(card.value);
  setReport(byId("verdict"), point.verdict);
  showRange(Math.max(0, PLAYERS.indexOf(point.player)));
}

function actionButton(action, k) {
  const share = point.frequencies[action];
  const button = make("button", { onclick: () => goTo([...point.after, action]) }, share === undefined ? action : `${action}: ${percent(share)}`);
  button.style.setProperty("--action", point.colours[k] ?? "var(--edge)");
  return button;
}

function showRange(player) {
  markShown(String((shown = player)));
  const hands = point.ranges[player];
  const heaviest = Math.max(...hands.map((hand) => hand.weight));
  const board = point.board.split(" ");
  cells.forEach((cell, k) => {
    const own = hands.filter((hand) => hand.cell === k);
    const weight = total(own, (hand) => hand.weight);
    const height = weight && weight / heaviest / room(CELLS[k].name, board);
    if (!own[0]?.mix) return fill(cell, height);
    fill(cell, height, point.colours, point.actions.map((_, a) => total(own, (hand) => hand.weight * hand.mix[a]) / weight));
  });
  const figures = () => `Equity ${percent(point.equity[player])}, value from here ${chips(point.values[player])}`;
  byId("totals").textContent = hands.length ? figures() : "";
  const likeliest = hands.reduce((best, hand) => (hand.share > best.share ? hand : best), hands[0]);
  showHands(hands.some((hand) => hand.cell === chosen && hand.weight > 0.01 * heaviest) ? chosen : likeliest?.cell);
}

// How many of a cell's hands the board leaves.
function room([high, low, kind], board) {
  const [first, second] = [high, low].map((rank) => [..."cdhs"].filter((suit) => !board.includes(rank + suit)));
  const suited = first.filter((suit) => second.includes(suit)).length;
  return kind === "s" ? suited : (first.length * second.length - suited) / (kind ? 1 : 2);
}

function showHands(cell) {
  chosen = cell;
  cells.forEach((button, k) => press(button, k === cell));
  const hands = point.ranges[shown].filter((hand) => hand.cell === cell);
  if (!hands.length) return byId("hands").replaceChildren(make("p", {}, `${PLAYERS[shown]} holds no such hand here.`));
  const actions = hands[0].mix ? point.actions : [];
  const row = (tag, texts) => make("tr", {}, ...texts.map((text) => make(tag, {}, ...[text].flat())));
  const line = (hand) =>
    row("td", [
      faces(hand.hand), hand.weight.toFixed(2), percent(hand.equity), chips(hand.value),
      ...actions.map((_, a) => [percent(hand.mix[a]), make("br"), make("span", { className: "muted" }, chips(hand.values[a]))]),
    ]);
  const head = make("thead", {}, row("th", [CELLS[cell].name, "Weight", "Equity", "Value", ...actions]));
  const note = make("p", { className: "muted", hidden: !actions.length }, "Under each chance is the action's value, with best play afterwards.");
  byId("hands").replaceChildren(make("table", {}, head, make("tbody", {}, ...hands.map(line))), note);
  fitTables(byId("hands"));
}

byId("strategy").onclick = ({ target }) => cells.includes(target) && showHands(Number(target.value));

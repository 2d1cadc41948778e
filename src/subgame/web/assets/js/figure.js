// The picture, and the controls under it.

import { byId, keepingFocus, make, press, sentence, toast } from "./dom.js";
import { offerStarts } from "./population.js";
import { isAnotherGame, state, update, watch } from "./state.js";
import { svgElement } from "./svg.js";
import { resetZoom, showPicture } from "./zoom.js";

const KINDS = { replies: "Best replies", poker: "Strategy chart", population: "Flow" };
const OF_POPULATIONS = { shares: "Over time" };
const [previous, position, next] = byId("equilibrium-pager").children;

function kindButton(kind, chosen) {
  const names = { ...KINDS, ...(state.view === "population" && OF_POPULATIONS) };
  const button = make("button", { onclick: () => update({ kind }) }, names[kind] ?? kind[0].toUpperCase() + kind.slice(1));
  press(button, kind === chosen);
  return button;
}

// Without a result, this is the picture of the bare game.
export function showFigure(figure, result = null) {
  const { count = 0, chosen = 0 } = result && !result.pinned ? result : {};
  byId("picture").dataset.solved = result ? "yes" : "";
  byId("figure").hidden = !figure;
  if (!figure) return enlarge(false);
  const svg = svgElement(figure.svg);
  if (figure.refusal && (result || state.view === "play")) {
    toast(sentence(figure.refusal));
    update({ kind: "" });
  }
  byId("start-hint").hidden = !svg.dataset.corners;
  if (svg.dataset.corners) offerStarts(svg);
  byId("boxing").hidden = figure.kind !== "tree";
  byId("kinds").hidden = figure.kinds.length < 2;
  keepingFocus(byId("kinds"), () => byId("kinds").replaceChildren(...figure.kinds.map((kind) => kindButton(kind, figure.kind))));
  byId("equilibrium-pager").hidden = count < 2;
  position.textContent = count < 2 ? "" : `${chosen + 1} of ${count}`;
  previous.onclick = () => update({ equilibrium: (chosen + count - 1) % count });
  next.onclick = () => update({ equilibrium: (chosen + 1) % count });
  showPicture(svg);
}

const enlarge = (wanted) => press(byId("enlarge"), byId("stage").classList.toggle("enlarged", wanted));

byId("enlarge").onclick = () => enlarge(!byId("stage").classList.contains("enlarged"));
watch(["view", "game", "kind"], (changes) => {
  if ("view" in changes || isAnotherGame(changes)) enlarge(false);
  if ("kind" in changes) resetZoom();
});

// Keeps the editor's marks, the picture and the answer in step with the state.

import { showOffer } from "./controls.js";
import { byId, sentence, toast } from "./dom.js";
import { showMistake, showWarnings } from "./editor.js";
import { showFigure } from "./figure.js";
import { showGrid } from "./grid.js";
import { followGame, refuseMatch } from "./play.js";
import { showMessage, showResult } from "./report.js";
import { stop, stream } from "./server.js";
import { forgetLapsedChoices, offerVarying, showRange, showSliders } from "./sliders.js";
import { isAnotherGame, look, question, state, update, watch } from "./state.js";

// Milliseconds for which a request may go on after the next is wanted. A dragged slider can afford to wait,
// and so shows answers on the way.
const PATIENCE = { edit: 40, other: 700 };
const SLOW = 500;
const QUESTION = ["game", "view", "concept", "pure", "weak", "seconds", "attempt", "vary"];
const DETAILS = ["settings", "start", "assortment", "kind", "equilibrium", "subgames", "repeated", "step", "rounds"];

let current = null;
let wanted = false;
let impatience;
let inherited = false; // whether the concept was chosen for another game, and has yet to answer for this one

function refresh(patience) {
  wanted = true;
  byId("view").setAttribute("aria-busy", true);
  clearTimeout(impatience);
  if (!current || performance.now() - current.since >= patience) send();
  else impatience = setTimeout(send, current.since + patience - performance.now());
}

async function send() {
  clearTimeout(impatience);
  current?.controller.abort();
  wanted = false;
  const ticket = crypto.randomUUID();
  const mine = (current = { ticket, since: performance.now(), controller: new AbortController(), warnings: [] });
  const slow = setInterval(() => current === mine && showBusy(mine), SLOW);
  await stream({ job: "show", ticket, question: question(), look: look() }, handlers(mine), mine.controller.signal);
  clearInterval(slow);
  if (current !== mine) return;
  current = null;
  byId("busy").hidden = true;
  showWarnings(mine.warnings);
  if (wanted) send();
  else byId("view").setAttribute("aria-busy", false);
}

function handlers(request) {
  const { game, view, concept } = state;
  const unlessEdited = (handle) => (value) => game === state.game && view === state.view && concept === state.concept && handle(value);
  return {
    warning: (text) => request.warnings.push(text),
    progress: (text) => (byId("progress").textContent = text),
    outline: unlessEdited((outline) => {
      request.read = true;
      document.title = outline.title ? `${outline.title} · subgame` : "subgame";
      showOutdated(false);
      showMistake(null);
      showGrid(outline.grid);
      showSliders(outline.sliders);
      forgetLapsedChoices(outline.sliders);
    }),
    offer: unlessEdited((offer) => {
      request.offer = offer;
      offerVarying(offer);
      showOffer(offer);
      if (offer.identity && !wanted) followGame(offer.identity);
    }),
    bare: unlessEdited((figure) => {
      request.bare = figure;
      if (view === "play" || request.slow) showFigure(figure);
    }),
    result: unlessEdited((result) => {
      request.answered = true;
      if (isSolving()) inherited = false;
      showResult(result);
      showFigure(result.figure, result);
      showRange(result.range);
    }),
    error: unlessEdited((error) => showError(request, error)),
  };
}

const isSolving = () => "concept" in question();

function showError(request, error) {
  request.answered = true;
  const { concept, concepts = [] } = request.offer ?? {};
  if (inherited && isSolving() && concept !== concepts[0] && !request.stopped && !error.unreachable) {
    toast(`${sentence(error.text)} The concept has been changed.`);
    return update({ concept: concepts[0] });
  }
  const unreadable = !(request.read || request.stopped || error.unreachable);
  if (error.line || unreadable) showMistake(error);
  if (unreadable && "text" in state.game) return showOutdated(true);
  showOutdated(false);
  if (state.view === "play") refuseMatch(sentence(error.text));
  showFigure(request.bare);
  showMessage(error.text, error.unreachable || request.slow);
}

// The last answer is taken away, since it is not the answer to what is on the page now.
function showBusy(request) {
  byId("elapsed").textContent = `${Math.round((performance.now() - request.since) / 1000)} s`;
  if (request.slow || request.answered) return;
  request.slow = true;
  byId("progress").textContent = "Working…";
  byId("busy").hidden = false;
  byId("stop").disabled = false;
  showOutdated(false);
  showFigure(request.bare);
  showMessage("");
}

function showOutdated(outdated) {
  byId("outdated").hidden = !outdated;
  byId("stage").inert = outdated;
}

byId("stop").onclick = () => {
  byId("stop").disabled = true;
  if (!current) return;
  current.stopped = true;
  stop(current.ticket);
};

watch([...QUESTION, ...DETAILS], (changes) => {
  if (isAnotherGame(changes)) showSliders([]);
  if ("concept" in changes || isAnotherGame(changes)) inherited = !("concept" in changes);
  refresh(QUESTION.some((key) => key in changes) ? PATIENCE.edit : PATIENCE.other);
});

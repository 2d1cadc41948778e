// Where the picture goes and how large it is. One that cannot be read whole is zoomed and dragged instead.

import { byId, press } from "./dom.js";
import { leastScale, pointIn, setScale, sizeOf } from "./svg.js";
import { fitTables } from "./tables.js";

const [STEP, MOST, MOST_UNASKED] = [1.3, 8, 2.6];
const DRAG = 5; // pixels, below which a press is a click
const REPORT = { width: 21, height: 11 }; // the least room for it, in rem
const [stage, frame] = [byId("stage"), byId("picture")];
const [zoomOut, zoomIn, fit] = byId("zoom").children;
let zoom = null; // a scale, "fit", or null for the largest that fits, if that can be read
let shownSize = "";

const picture = () => frame.querySelector("svg");
const scaleNow = () => picture().getBoundingClientRect().width / sizeOf(picture())[0];

function fittingScale() {
  const [width, height] = sizeOf(picture());
  const growsDown = getComputedStyle(frame).flexGrow === "0"; // as on a phone
  return Math.min((frame.offsetWidth - 2) / width, growsDown ? 1.3 : (frame.offsetHeight - 2) / height);
}

// Beside the report, unless the picture is so wide and low that more of it is seen above.
function arrange() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, height] = sizeOf(picture()).map((side) => side * leastScale(picture()) + 6);
  const room = { width: stage.clientWidth - 2.4 * rem, height: stage.clientHeight - 4.6 * rem };
  const seen = (across, down) => Math.max(0, Math.min(1, across / width)) * Math.min(1, down / height);
  const beside = seen(room.width - REPORT.width * rem, room.height);
  const above = seen(room.width, room.height - REPORT.height * rem) > 1.1 * beside;
  stage.classList.toggle("above", above);
  stage.style.setProperty("--picture", `${above ? height + 2.8 * rem : width}px`);
  stage.classList.remove("crowded");
  fitTables(byId("answer"));
  if (!byId("answer").querySelector(".by-row")) return;
  stage.classList.add("crowded");
  fitTables(byId("answer"));
}

function resize() {
  if (!picture() || !frame.offsetParent) return;
  const unasked = Math.max(leastScale(picture()), Math.min(fittingScale(), MOST_UNASKED));
  setScale(picture(), zoom === "fit" ? fittingScale() : (zoom ?? unasked));
  press(fit, zoom === "fit");
  frame.classList.toggle("movable", frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight);
}

// Scrolls so that this point of the picture is at this place on the screen.
function hold(point, { clientX, clientY }) {
  const { x, y } = point.matrixTransform(picture().getScreenCTM());
  frame.scrollBy(x - clientX, y - clientY);
}

function middle() {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

function zoomBy(factor, place = middle()) {
  const point = pointIn(picture(), place);
  zoom = Math.max(Math.min(fittingScale(), leastScale(picture())), Math.min(scaleNow() * factor, MOST));
  resize();
  hold(point, place);
}

// A picture of the same size, as of the next equilibrium, stays where the last was dragged to.
export function showPicture(svg) {
  const { scrollLeft, scrollTop } = frame;
  frame.replaceChildren(svg);
  arrange();
  resize();
  frame.scrollTo(scrollLeft, scrollTop);
  if (shownSize === (shownSize = sizeOf(svg).join())) return;
  if (svg.dataset.focus) hold(new DOMPoint(...svg.dataset.focus.split(",")), middle());
  else frame.scrollTo(0, 0);
}

export function resetZoom() {
  [zoom, shownSize] = [null, ""];
}

zoomOut.onclick = () => zoomBy(1 / STEP);
zoomIn.onclick = () => zoomBy(STEP);
fit.onclick = () => {
  zoom = zoom === "fit" ? null : "fit";
  resize();
};
frame.onkeydown = (event) => !event.ctrlKey && !event.metaKey && { "+": zoomIn, "=": zoomIn, "-": zoomOut }[event.key]?.click();

// A pinch on a touchpad arrives as the wheel with Ctrl.
function wheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), event);
}
frame.addEventListener("wheel", wheel, { passive: false });

// A finger scrolls by itself. Once the frame has captured the mouse, no click reaches the picture.
let grip = null;
frame.onpointerdown = (event) => {
  const onPicture = event.pointerType === "mouse" && event.target !== frame;
  grip = onPicture ? { x: event.clientX, y: event.clientY, left: frame.scrollLeft, top: frame.scrollTop } : null;
};
frame.onpointermove = (event) => {
  if (!grip || event.buttons !== 1 || !frame.classList.contains("movable")) return;
  const [right, down] = [event.clientX - grip.x, event.clientY - grip.y];
  if (Math.hypot(right, down) > DRAG) frame.setPointerCapture(event.pointerId);
  frame.scrollTo(grip.left - right, grip.top - down);
};
frame.onpointerup = () => (grip = null);

const resized = new ResizeObserver(() => requestAnimationFrame(() => picture() && (arrange(), resize())));
for (const element of [stage, frame]) resized.observe(element, { box: "border-box" });

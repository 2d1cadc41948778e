// A picture as an element: its text never falls below a size that can be read, and it shows values on hover.

import { byId } from "./dom.js";

const LABEL = 13; // the size of ordinary text, in a picture's own units
const LEAST_TEXT = 11.05; // pixels, with a little to spare for rounding

export const sizeOf = (svg) => [svg.viewBox.baseVal.width, svg.viewBox.baseVal.height];

// The size that most of the text has. What is smaller may be enlarged up to it without running into its neighbours.
function usualSize(svg) {
  const sizes = [...svg.querySelectorAll("text")].map((text) => Number(text.getAttribute("font-size")));
  return Math.min(LABEL, sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? LABEL);
}

export function leastScale(svg) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(LEAST_TEXT, rem / 2) / svg.dataset.usual;
}

export function setScale(svg, scale) {
  const [width, height] = sizeOf(svg);
  Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  svg.style.setProperty("--least-text", `${Math.min(svg.dataset.usual, LEAST_TEXT / scale)}px`);
}

export function svgElement(source) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  svg.dataset.usual = usualSize(svg);
  for (const text of svg.querySelectorAll("text")) {
    const size = Number(text.getAttribute("font-size"));
    if (size < svg.dataset.usual) text.style.fontSize = `max(${size}px, var(--least-text))`;
  }
  // As a title it would pop up over the values.
  svg.ariaLabel = svg.querySelector("title").textContent;
  svg.querySelector("title").remove();
  setScale(svg, leastScale(svg));
  svg.addEventListener("pointermove", (event) => showValue(event, valueAt(svg, event)));
  svg.addEventListener("pointerleave", (event) => showValue(event, ""));
  byId("hovered").hidden = true;
  return svg;
}

export const pointIn = (svg, { clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

// What a shape under the pointer stands for, or else the pointer's place on the axes of a chart.
function valueAt(svg, event) {
  const shape = document.elementsFromPoint(event.clientX, event.clientY).find((one) => one.dataset.hint);
  if (shape) return shape.dataset.hint;
  const { x, y } = pointIn(svg, event);
  const readings = JSON.parse(svg.dataset.axes ?? "[]").map(([across, up]) => [reading(across, x), reading(up, y)]);
  return readings.find((pair) => pair.every(Boolean))?.join("\n") ?? "";
}

function reading({ label, start, end, low, high, log }, place) {
  const share = (place - start) / (end - start);
  if (!(share >= 0 && share <= 1)) return null;
  const value = log ? low * (high / low) ** share : low + share * (high - low);
  const decimals = Math.max(0, Math.min(20, 2 - Math.floor(Math.log10(high - low))));
  return `${label} ≈ ${log ? value.toPrecision(2) : value.toFixed(decimals)}`;
}

function showValue({ clientX, clientY }, text) {
  const tip = Object.assign(byId("hovered"), { hidden: !text, textContent: text });
  tip.style.left = `${Math.max(0, Math.min(clientX + 14, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${Math.min(clientY + 18, innerHeight - tip.offsetHeight - 4)}px`;
}

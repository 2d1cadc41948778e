// From a click in a phase line, a simplex or a square to the shares that a population starts with.

import { byId } from "./dom.js";
import { update } from "./state.js";
import { pointIn } from "./svg.js";

const HINT = "Click to start there.";
const SLACK = 0.06; // of a share, outside the shape
const NEAR_THE_LINE = 70; // pixels

const clamp = (share) => Math.min(1, Math.max(0, share));

// In hundredths that add up to 1. None is 0, since a strategy that is absent would stay so.
function written(weights) {
  const total = weights.reduce((sum, weight) => sum + clamp(weight), 0);
  const parts = weights.map((weight) => Math.max(1, Math.round((100 * clamp(weight)) / total)));
  parts[parts.indexOf(Math.max(...parts))] += 100 - parts.reduce((sum, part) => sum + part);
  return parts.map((part) => part / 100).join(", ");
}

function sharesAt([x, y], corners) {
  const between = (value, one, none) => [(value - none) / (one - none), (one - value) / (one - none)];
  const [a, b, c] = corners;
  if (corners.length === 2) return Math.abs(y - a[1]) < NEAR_THE_LINE ? [between(x, a[0], b[0])] : null;
  if (corners.length === 4) return [between(y, a[1], c[1]), between(x, a[0], c[0])];
  const area = (p, q, r) => (q[0] - p[0]) * (r[1] - p[1]) - (r[0] - p[0]) * (q[1] - p[1]);
  return [[area([x, y], b, c), area(a, [x, y], c), area(a, b, [x, y])].map((part) => part / area(a, b, c))];
}

// Null if the pointer is off the shape.
function startAt(svg, event) {
  const { x, y } = pointIn(svg, event);
  const corners = svg.dataset.corners.split(" ").map((corner) => corner.split(",").map(Number));
  const shares = sharesAt([x, y], corners);
  return shares?.flat().every((share) => share > -SLACK) ? shares.map(written).join("; ") : null;
}

export function offerStarts(svg) {
  const point = (start) => {
    svg.style.cursor = start ? "crosshair" : "";
    byId("start-hint").textContent = start ?? HINT;
  };
  point(null);
  svg.onmousemove = (event) => point(startAt(svg, event));
  svg.onmouseleave = () => point(null);
  svg.onclick = (event) => {
    const start = startAt(svg, event);
    if (start) update({ start });
  };
}

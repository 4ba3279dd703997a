// Rows as markers. A few paths hold them all: an element for each would slow every step.

import { clamp, svg } from "../dom.js";

/**
 * @typedef {object} Dots
 * @property {number[]} rows
 * @property {(row: number) => number | null} x A value on the axis; null for a missing cell.
 * @property {(row: number) => number | null} y
 * @property {number} size
 * @property {number} opacity
 * @property {boolean} [shaded] Whether a number target shows in their colour, since no axis has it.
 * @property {number[]} [weights] In place of the rows' own, with 1 for a row of the usual size.
 */

/** Classes take turns this many times, so that in a crowd the last does not cover the others. */
const LAYERS = 5;

const ring = (/** @type {number[]} */ radii, turn = 0) =>
  radii.map((radius, at) => {
    const angle = (2 * Math.PI * (at + turn)) / radii.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/** The corners of each of the theme's markers but the circle, for a radius of 1. @type {Record<string, number[][]>} */
const CORNERS = {
  square: ring(Array(4).fill(1.3), 0.5),
  diamond: ring(Array(4).fill(1.3)),
  "triangle-up": ring(Array(3).fill(1.4)),
  "triangle-down": ring(Array(3).fill(1.4), 0.5),
  star: ring(Array(5).fill([1.5, 0.6]).flat()),
  cross: [0, 1, 2, 3].flatMap((arm) =>
    [-0.2, 0.2, 0.5].map((side) => ring(Array(4).fill(side < 0.5 ? 1.27 : 0.56), side)[arm]),
  ),
};

/**
 * @param {import("./plot.js").Plot} plot
 * @param {Dots} dots
 * @param {string} axis Which of the plot's y axes they stand on.
 */
export function markers(plot, { rows, x, y, size, opacity, shaded, weights: own }, axis) {
  const { classes, ramp, rows: table } = plot.context.board;
  const styles = classes ?? (shaded ? ramp : ["#2B8CCB"]).map((colour) => ({ colour, symbol: "circle" }));
  const [low, high] = table.range;
  const kindOf = (/** @type {number} */ target) =>
    classes ? target : Math.round((styles.length - 1) * clamp((target - low) / (high - low || 1), 0, 1));
  const shapes = styles.map(({ symbol }) => outline(symbol, size / 2));
  const weights = own ?? table.weights;
  const usual = weights && !own ? weights.reduce((sum, weight) => sum + weight) / weights.length : 1;
  /** A marker's area follows its row's weight, as far as it can still be seen and hides no others. */
  const weighed = (/** @type {number} */ kind, /** @type {number} */ weight) =>
    outline(styles[kind].symbol, (size / 2) * clamp(Math.sqrt(weight / usual), 0.45, 2.4));
  const paths = Array(LAYERS * styles.length).fill("");
  for (const row of rows) {
    const [across, down, kind] = [x(row), y(row), kindOf(table.target[row])];
    if (across === null || down === null) continue;
    const centre = `M${plot.x(across).toFixed(1)} ${plot.y(down, axis).toFixed(1)}`;
    paths[(row % LAYERS) * styles.length + kind] += centre + (weights ? weighed(kind, weights[row]) : shapes[kind]);
  }
  return paths.map(
    (d, at) => d && svg("path", "", { d, fill: styles[at % styles.length].colour, "fill-opacity": opacity }),
  );
}

/** @param {number} count The number of markers. */
export function markerSize(count) {
  return count <= 30 ? 11 : count <= 200 ? 7.5 : 5.5;
}

/**
 * A path that starts from the marker's centre.
 * @param {string} symbol
 * @param {number} radius
 */
export function outline(symbol, radius) {
  const corners = CORNERS[symbol];
  if (!corners) return `m${-radius} 0a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`;
  const steps = corners.map((corner, at) =>
    corner.map((value, axis) => (radius * (value - (corners[at - 1]?.[axis] ?? 0))).toFixed(2)),
  );
  return `m${steps.flat().join(" ")}z`;
}

// The small plot in a split node: its rows along the feature, and the cut.

import { svg } from "../dom.js";
import { textWidth } from "../text.js";

/** @typedef {{left: number, top: number, width: number, height: number}} Area */

const TEXT = 13;

/**
 * @param {Board} board
 * @param {Sketch} sketch
 * @param {Area} area
 */
export function sketchShapes({ classes }, { slots, cuts, names, bars, dots, means }, { left, top, width, height }) {
  const x = (/** @type {number} */ slot) => left + (slot * width) / slots;
  const y = (/** @type {number} */ percent) => (top + height * (1 - percent / 100)).toFixed(1);
  const gap = (width / slots) * (names.length ? 0.16 : 0.06);
  /** @type {Map<number, string>} */
  const paths = new Map();
  for (const [slot, kind, low, high] of bars) {
    const bar = `M${x(slot) + gap} ${y(low)}V${y(high)}H${x(slot + 1) - gap}V${y(low)}z`;
    paths.set(kind, (paths.get(kind) ?? "") + bar);
  }
  const edges = [0, ...cuts, slots];
  const line = (/** @type {string} */ classes, /** @type {string[]} */ parts) =>
    parts.length > 0 && svg("path", classes, { d: parts.join("") });
  return [
    line("node-floor", [`M${left} ${top + height + 0.5}h${width}`]),
    ...[...paths].map(([kind, d]) => svg("path", "", { d, fill: classes?.[kind].colour })),
    line(
      "node-dots",
      dots.map(([across, up]) => `M${(left + (across * width) / 100).toFixed(1)} ${y(4 + 0.92 * up)}h0.01`),
    ),
    line(
      "node-means",
      means.map((mean, at) => `M${x(edges[at])} ${y(4 + 0.92 * mean)}H${x(edges[at + 1])}`),
    ),
    line(
      cuts.length > 4 ? "node-floor" : "node-cut",
      cuts.map((cut) => `M${x(cut)} ${top - 1}v${height + 4}`),
    ),
  ];
}

/**
 * The names of its bars, or its lowest and highest value, if they fit under it.
 * @param {Sketch} sketch
 * @param {Area} area
 */
export function sketchAxis({ slots, names, ends }, { left, top, width, height }) {
  const texts = names.length ? names : ends;
  const widths = texts.map((text) => textWidth(text, TEXT));
  const pitch = width / texts.length;
  const touches = (/** @type {number} */ own, /** @type {number} */ at) =>
    (own + (widths[at + 1] ?? 0)) / 2 > pitch - 5;
  if (widths.some(touches) || Math.max(widths[0], widths[widths.length - 1]) > pitch + 10) return [];
  return texts.map((text, at) => {
    const x = names.length ? ((at + 0.5) * width) / slots : at ? width - widths[at] / 2 : widths[at] / 2;
    return svg("text", "node-axis", { x: left + x, y: top + height + 14 }, text);
  });
}

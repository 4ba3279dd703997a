// Words under the last row's leaves, where no card or pill names their branches. Crowded ones hang in tiers.

import { clamp, svg } from "../dom.js";
import { fit, fitApart, grouped, textWidth } from "../text.js";
import { leavesAnswers, SMALL_TEXT } from "./card.js";

/**
 * @typedef {object} Caption
 * @property {string} answer
 * @property {string} prediction
 * @property {number} aside How far it moves to stay in the picture.
 * @property {number} down How far it hangs under its leaf.
 */

const [LINE, TIER, GAP] = [16, 38, 6];
/** Less than this says nothing. */
const NARROWEST = 40;

/**
 * Give the row's bare leaves their captions, if there is room for them.
 * @param {import("./arrange.js").Spot[]} row In its places.
 * @param {number} width
 * @param {number} height What is left under the row.
 * @returns {number} How much of that height they take.
 */
export function caption(row, width, height) {
  const bare = row.filter(
    ({ level, ghost, face, parent }) =>
      !level && !ghost && face === "prediction" && parent?.level && leavesAnswers(parent),
  );
  if (!bare.length) return 0;
  const [{ scale, context }] = bare;
  const answers = bare.map(({ node }) => node.answer);
  const predictions = bare.map(({ node }) => grouped(node.prediction, context.board));
  // The outermost captions may move inwards, by as much as half their width.
  const room = (/** @type {number} */ tiers) => {
    const gaps = bare.slice(tiers).flatMap(({ x }, at) => [x - bare[at].x, x / 1.5, (width - bare[at].x) / 1.5]);
    return Math.min(width / tiers, ...gaps) / scale - GAP;
  };
  // Names may be cut short, but a number may not.
  const thresholds = answers.filter((_, at) => bare[at].parent?.node.split?.threshold !== null);
  const least = Math.max(NARROWEST, widest([...thresholds, ...(context.board.classes ? [] : predictions)]));
  const possible = [1, 2, 3].filter((tiers) => tiers * TIER * scale <= height && room(tiers) >= least);
  const tiers = possible.find((tiers) => tiers > 1 || room(1) >= widest([...answers, ...predictions])) ?? possible[0];
  if (!tiers) return 0;
  const short = fitApart(answers, room(tiers) * 0.94, SMALL_TEXT);
  const under = Math.max(...row.map(({ height }) => height)) / 2 / scale;
  for (const [at, spot] of bare.entries()) {
    const [answer, prediction, x] = [short[at], fit(predictions[at], room(tiers), SMALL_TEXT), spot.x / scale];
    const half = widest([answer, prediction]) / 2 + 2;
    const aside = clamp(x, half, width / scale - half) - x;
    spot.caption = { answer, prediction, aside, down: under + (at % tiers) * TIER };
  }
  return tiers * TIER * scale;
}

/** @param {Caption} caption */
export function captionShapes({ answer, prediction, aside: x, down }) {
  return [
    svg("path", "node-floor", { d: `M0 7v${down}` }),
    svg("text", "pill-text", { x, y: down + GAP + LINE }, answer),
    svg("text", "node-counts", { x, y: down + GAP + 2 * LINE }, prediction),
  ];
}

/** @param {string[]} texts */
function widest(texts) {
  return Math.max(...texts.map((text) => textWidth(text, SMALL_TEXT, 600)));
}

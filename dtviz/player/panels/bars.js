// A set of rows as a bar: its classes side by side, or the spread of its values.

import { el, name, svg } from "../dom.js";
import { counted, fitApart, grouped, print } from "../text.js";

const MAX_TOKENS = 240;

/**
 * The bar's shapes, 1 wide and 1 high.
 * @param {Board} board
 * @param {Mixture} mixture
 */
function barShapes(board, { counts, spread }) {
  const { classes } = board;
  if (counts && classes) {
    const total = counts.reduce((sum, count) => sum + count);
    let left = 0;
    return counts.flatMap((count, at) => {
      const x = left;
      left += count / total;
      return count ? [svg("rect", "", { x, width: count / total, height: 1, fill: classes[at].colour })] : [];
    });
  }
  const [lowest, highest] = board.rows.range;
  const [low, first, mean, third, high] = (spread ?? []).map((value) => (value - lowest) / (highest - lowest || 1));
  return [
    svg("rect", "track", { width: 1, height: 1 }),
    svg("rect", "whisker", { x: low, y: 0.4, width: high - low, height: 0.2 }),
    svg("rect", "quartiles", { x: first, y: 0.1, width: third - first, height: 0.8 }),
    svg("rect", "mean", { x: mean * 0.98, width: 0.02, height: 1 }),
  ];
}

/**
 * @param {Board} board
 * @param {Mixture} mixture
 */
export function bar(board, mixture) {
  return svg(
    "svg",
    "bar",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    ...barShapes(board, mixture),
  );
}

/**
 * A class's marker, in its colour.
 * @param {{colour: string, glyph: string}} style
 */
export function marker({ colour, glyph }) {
  return el("span", "marker", { style: `color: ${colour}`, "aria-hidden": "true", "data-glyph": glyph });
}

/**
 * The classes worth naming: all of a few, else the largest, as [position, count] in class order.
 * @param {number[]} counts
 * @param {number} limit
 */
export function largest(counts, limit) {
  const all = [...counts.entries()];
  if (counts.length <= limit) return { listed: all, more: false };
  const present = all.filter(([, count]) => count).sort((a, b) => b[1] - a[1]);
  return { listed: present.slice(0, limit).sort((a, b) => a[0] - b[0]), more: present.length > limit };
}

/**
 * `● 0  ■ 49  ◆ 5`.
 * @param {Board} board
 * @param {number[]} counts
 */
export function countList(board, counts) {
  const classes = board.classes ?? [];
  const { listed, more } = largest(counts, 4);
  const items = listed.map(([at, count]) =>
    el("span", "", { title: classes[at].name }, marker(classes[at]), counted(board, count)),
  );
  return el("span", "counts", ...items, more && "…");
}

/** @param {Board} board */
export function legend({ classes }) {
  const styles = classes ?? [];
  const labels = fitApart(
    styles.map((style) => style.name),
    145,
    14,
  );
  return el(
    "div",
    "legend",
    ...styles.map((style, at) => el("span", "", marker(style), name(labels[at], "", style.name))),
  );
}

/**
 * The key to the colours of a regression tree.
 * @param {Board} board
 */
export function ramp(board) {
  const [low, high] = board.rows.range.map((value) => grouped(print(board, Number(value.toPrecision(4)))));
  const colours = el("span", "ramp", { style: `background: linear-gradient(to right, ${board.ramp})` });
  return el("div", "legend", el("span", "ramp-key", `ŷ\u2002${low}`, colours, high));
}

/**
 * A thin bar for a ranking.
 * @param {number} share From 0 to 1.
 */
export function meter(share) {
  return el("span", "meter", el("span", "", { style: `width: ${100 * share}%` }));
}

/**
 * A bar for each class, with its count and its share. Given shares, a few rows are a marker each.
 * @param {Board} board
 * @param {number[]} counts
 * @param {string[]} [shares]
 */
export function classLines(board, counts, shares) {
  const total = counts.reduce((sum, count) => sum + count, 0) || 1;
  const areRows = [counts, board.rows.weights ?? []].every((numbers) => numbers.every(Number.isInteger));
  const each = shares && areRows && Math.max(...counts) * counts.length <= MAX_TOKENS;
  /** @type {(style: {colour: string, glyph: string}, count: number) => HTMLElement} */
  const tokens = ({ colour, glyph }, count) =>
    el("span", "tokens", { "data-many": total > 30 }, marker({ colour, glyph: glyph.repeat(count) }));
  const lines = (board.classes ?? []).map(
    (style, at) =>
      (counts[at] > 0 || counts.length <= 6) &&
      el(
        "div",
        "class-line",
        { style: `--own: ${style.colour}` },
        el("span", "class-name", marker(style), name(style.name)),
        each ? tokens(style, counts[at]) : meter(counts[at] / total),
        el("strong", "", counted(board, counts[at])),
        el("span", "muted", shares?.[at]),
      ),
  );
  return el("div", "class-lines", ...lines);
}

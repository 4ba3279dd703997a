// The rows on two features, over the regions that the tree's cuts have made so far.

import { clamp, patch, svg } from "../dom.js";
import { markerSize } from "./markers.js";
import { jittered, Plot, padded } from "./plot.js";

/** @typedef {{feature: number, answers: string[], route: (cell: number | null) => number}} Division */

/**
 * @typedef {object} Cuts The tree as it stands in one frame.
 * @property {(node: TreeNode) => boolean} isSplit
 * @property {import("../tree/model.js").TreeModel} [model] Another tree on the same rows, to draw in this one's place.
 * @property {TreeNode | null} focus The node whose region and rows stand out.
 * @property {boolean} [cutting] Whether the focus's own cut is the current thing.
 * @property {Division} [division] A question that is being tried on the focus's rows.
 * @property {number} [picked] A feature that is being tried on them, with no question yet.
 * @property {boolean} [undimmed] Keep the rows outside the focus as strong as those in it, if the areas are theirs.
 * @property {(number | null)[]} [point] A row to mark, as its value for each feature.
 */

/** The target can stand on the y axis, in place of a feature. */
export const TARGET = -1;

export class RegionsView {
  /**
   * @param {Context} context
   * @param {import("../tree/model.js").TreeModel} model
   */
  constructor(context, model) {
    this.context = context;
    this.model = model;
    this.plot = new Plot(context);
    this.element = this.plot.element;
    /** Stands in for an axis's own range. @type {(feature: number, own: Range2) => Range2} */
    this.range = (_, own) => own;
    /** The rows that are drawn. @type {number[]} */
    this.rows = [];
  }

  /**
   * @param {number} feature
   * @returns {Column}
   */
  column(feature) {
    const { rows, classes, target } = this.context.board;
    return (
      rows.columns[feature] ?? {
        name: target,
        values: rows.target,
        categories: classes?.map(({ name }) => name) ?? null,
        spread: classes ? 1 : 0,
      }
    );
  }

  /**
   * @param {number[]} axes
   * @param {Cuts} cuts
   */
  async show(axes, cuts) {
    // Under a cut on another feature, the areas are those of the branch with the focus, and not of the other rows.
    const isAside = (/** @type {TreeNode} */ { id, parent }) => {
      const split = parent !== null && this.model.holds(id, cuts.focus?.id ?? -1) && this.model.node(parent).split;
      return split && !axes.includes(split.feature);
    };
    const highlight = cuts.undimmed ? this.model.nodes.findLast(isAside) : cuts.focus;
    const id = highlight?.id ?? this.model.nodes[0].id;
    if (!(await this.plot.draw(axes.join(), () => this.figure(axes)))) return;
    this.plot.scatter(String(id), () => this.dots(axes, id));
    this.paint(axes, cuts);
  }

  /**
   * @param {number[]} axes
   * @param {number} highlighted
   */
  dots(axes, highlighted) {
    const { model, plot } = this;
    const [x, y] = jittered(axes.map((feature) => this.column(feature)));
    const all = model.rowsOf(model.nodes[0].id);
    const others = all.filter((row) => !model.part(highlighted, row));
    this.rows = [...others, ...model.rowsOf(highlighted)];
    const size = markerSize(all.length) - (plot.width < 420 ? 1 : 0);
    const shaded = axes[1] !== TARGET;
    return [
      { rows: others, x, y, shaded, size: size - 1, opacity: 0.25 },
      { rows: model.rowsOf(highlighted), x, y, shaded, size, opacity: 0.9 },
    ];
  }

  /** @param {number[]} axes */
  figure(axes) {
    const [across, up] = axes.map((feature) => {
      const column = this.column(feature);
      return { ...column, extent: this.range(feature, axisRange(column)) };
    });
    return this.plot.scatterFigure(across, up);
  }

  /**
   * Walk down the tree with the part of the plot that each node covers: a list of intervals on each axis.
   * @param {number[]} axes
   * @param {Cuts} cuts
   */
  paint(axes, { isSplit, focus, cutting, point, model = this.model }) {
    const { plot } = this;
    const stepped = axes[1] === TARGET && !this.context.board.classes;
    /** @type {Record<string, string>} */
    const fills = {};
    const paths = { cuts: "", current: "", focus: "" };
    /** @type {number[][]} */
    const steps = [];
    const boxes = (/** @type {Range2[][]} */ [xs, ys]) =>
      xs
        .flatMap(([x0, x1]) =>
          ys.map(([y0, y1]) => `M${plot.x(x0)} ${plot.y(y0)}H${plot.x(x1)}V${plot.y(y1)}H${plot.x(x0)}z`),
        )
        .join("");
    /** Under a cut on another feature, an area has a class only if all its leaves do. @type {(node: TreeNode) => boolean} */
    const answersAlike = (node) =>
      !(this.context.board.classes && isSplit(node)) ||
      model.children(node).every((child) => child.colour === node.colour && answersAlike(child));
    /** @type {[TreeNode, Range2[][]][]} */
    const waiting = [[model.nodes[0], [[plot.figure.axes.xaxis.range], [plot.figure.axes.yaxis.range]]]];
    for (const [node, region] of waiting) {
      if (node === focus && node.parent !== null) paths.focus = boxes(region);
      const split = isSplit(node) ? node.split : null;
      const axis = split ? axes.indexOf(split.feature) : -1;
      // A cut on another feature has no place here: follow the branch that leads to the focus, if one does.
      const towardFocus = split && focus ? model.children(node).find(({ id }) => model.holds(id, focus.id)) : undefined;
      if (split && axis >= 0) {
        model.children(node).forEach((child, side) => {
          const part = region.with(axis, overlap(region[axis], reach(split, side)));
          paths[node === focus && cutting ? "current" : "cuts"] += this.borders(axis, region, part);
          waiting.push([child, part]);
        });
      } else if (towardFocus) waiting.push([towardFocus, region]);
      else if (stepped)
        steps.push(...region[0].map(([x0, x1]) => [plot.x(x0), plot.x(x1), plot.y(node.spread?.[2] ?? 0)]));
      else if ((node.parent !== null || !focus) && answersAlike(node))
        fills[node.colour] = (fills[node.colour] ?? "") + boxes(region);
    }
    const { left, right, top, bottom } = plot.area;
    patch(
      plot.under,
      plot.ground(),
      ...Object.entries(fills).map(([colour, d]) => svg("path", "region", { d, fill: colour })),
      stepped && svg("path", "focus-band", { d: paths.focus }),
      svg("path", stepped ? "cut faint" : "cut", { d: paths.cuts }),
    );
    const [x, y] = axes.map((feature) => point?.[feature] ?? null);
    patch(
      plot.over,
      !stepped && !(cutting && paths.current) && svg("path", "focus-region", { d: paths.focus }),
      svg("path", "step-line", { d: staircase(steps) }),
      svg("path", "cursor", { d: paths.current }),
      x !== null && y === null && svg("path", "cursor", { d: `M${clamp(plot.x(x), left, right)} ${top}V${bottom}` }),
      x !== null &&
        y !== null &&
        svg("circle", "point", { cx: clamp(plot.x(x), left, right), cy: clamp(plot.y(y), top, bottom), r: 8 }),
    );
  }

  /**
   * The upper edges of a child's part that are not already edges of its parent's region.
   * @param {number} axis
   * @param {Range2[][]} region
   * @param {Range2[][]} part
   */
  borders(axis, region, part) {
    const { plot } = this;
    const ends = part[axis]
      .map(([, end]) => end)
      .filter((end) => region[axis].some(([low, high]) => low < end && end < high));
    const line = (/** @type {number} */ at, /** @type {Range2} */ [from, to]) =>
      axis === 0 ? `M${plot.x(at)} ${plot.y(from)}V${plot.y(to)}` : `M${plot.x(from)} ${plot.y(at)}H${plot.x(to)}`;
    return ends.flatMap((end) => part[1 - axis].map((span) => line(end, span))).join("");
  }
}

/**
 * The range of a numeric axis.
 * @param {Column} column
 * @returns {Range2}
 */
function axisRange({ extent, values, spread = 0 }) {
  const [low, high] = padded(extent ?? values ?? []);
  return [low - spread / 3, high + spread / 3];
}

/**
 * The stretches of an axis that go down one branch. Category number c has the lane from c − ½ to c + ½.
 * @param {NonNullable<TreeNode["split"]>} split
 * @param {number} side
 * @returns {Range2[]}
 */
function reach({ threshold, groups }, side) {
  if (threshold !== null) return [side === 0 ? [-Infinity, threshold] : [threshold, Infinity]];
  if (!groups.length) return side === 0 ? [[-Infinity, Infinity]] : [];
  /** @type {Range2[]} */
  const spans = [];
  for (const lane of groups[side]) {
    const last = spans.at(-1);
    if (lane === null) continue;
    if (last?.[1] === lane - 0.5) last[1]++;
    else spans.push([lane - 0.5, lane + 0.5]);
  }
  return spans;
}

/**
 * @param {Range2[]} some
 * @param {Range2[]} others
 */
function overlap(some, others) {
  return some
    .flatMap(([a, b]) => others.map(([c, d]) => /** @type {Range2} */ ([Math.max(a, c), Math.min(b, d)])))
    .filter(([low, high]) => low < high);
}

/**
 * One line through level stretches, joined where they meet.
 * @param {number[][]} steps The start, the end and the height of each, in pixels.
 */
function staircase(steps) {
  steps.sort((a, b) => a[0] - b[0]);
  return steps.map(([from, to, y], at) => `${steps[at - 1]?.[1] === from ? "L" : "M"}${from} ${y}H${to}`).join("");
}

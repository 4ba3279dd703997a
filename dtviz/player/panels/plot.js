// A plot in layers of SVG. Rows, regions and cursors change in their own, without redrawing the axes.

import { el, measure, name, patch, svg } from "../dom.js";
import { fit, fitApart, textWidth } from "../text.js";
import { numberTicks, percentTicks, spaced } from "../ticks.js";
import { markers } from "./markers.js";

/**
 * @typedef {object} Axis One with no `ticks` of its own gets round numbers.
 * @property {Range2} range
 * @property {import("../ticks.js").Tick[]} [ticks]
 * @property {Unit | null} [unit]
 * @property {boolean} [percent] Whether its values are shares, written as percentages.
 * @property {boolean} [grid]
 * @property {string[]} [names] An x axis of lanes has these in place of ticks.
 * @property {number[]} [domain] The part of the plot's height that a y axis takes, from the bottom.
 *
 * @typedef {object} Figure
 * @property {Record<string, Axis>} axes `xaxis`, `yaxis` and perhaps `yaxis2`.
 * @property {() => import("../dom.js").Child[]} [shapes] Its curves. They are made once the axes are in place.
 * @property {string} across The label of the x axis.
 * @property {string} up The label of the y axis.
 * @property {number} left The least room for the y axis, in pixels.
 */

/** @typedef {{name: string, categories?: string[] | null, extent: Range2, unit?: Unit | null}} ScatterAxis */

export const TICK_TEXT = 13;
const LANE_NAMES = 70;
const NARROW_LANE = 44;
const MARGIN = { t: 8, r: 10, b: 39 };
// Beside the numbers of a y axis stands its label.
const UP_LABEL = 28;
const ACROSS_LABEL = 18;

export class Plot {
  /**
   * @param {Context} context
   * @param {boolean} [labelled] Whether the label of the x axis is its own, and needs room.
   */
  constructor(context, labelled = true) {
    this.bottom = labelled ? MARGIN.b : MARGIN.b - ACROSS_LABEL;
    this.context = context;
    this.under = svg("svg", "layer", { "aria-hidden": "true" });
    this.over = svg("svg", "layer", { "aria-hidden": "true" });
    this.canvas = svg("svg", "layer", { "aria-hidden": "true" });
    this.rows = svg("svg", "layer", { "aria-hidden": "true" });
    this.labels = el("div", "axis-labels");
    this.element = el("div", "plot", this.under, this.canvas, this.rows, this.over, this.labels);
    this.key = this.rowsKey = "";
    this.width = this.height = 0;
    /** @type {Figure} */
    this.figure = { axes: { xaxis: { range: [0, 1] } }, across: "", up: "", left: 0 };
    context.watch(this.element);
  }

  /**
   * Draw a figure unless it is there already. False if the plot has no room, as in a hidden panel.
   * @param {string} key Tells this figure from the others.
   * @param {() => Figure} make
   */
  async draw(key, make) {
    // Measuring lays the page out, so let the other panels change first.
    await Promise.resolve();
    const [width, height] = measure(this.element);
    if (width < 80 || height < 60) return false;
    const full = [key, width, height].join();
    if (full === this.key) return true;
    Object.assign(this, { key: full, width, height });
    this.figure = this.numbered(make());
    const { axes, shapes, across, up, left } = this.figure;
    patch(this.canvas, ...Object.keys(axes).flatMap((axis) => this.axisShapes(axis)), ...(shapes?.() ?? []));
    const [low, high] = axes.yaxis.domain ?? [0, 1];
    const upright = `top: ${MARGIN.t + (1 - high) * this.innerHeight}px; height: ${(high - low) * this.innerHeight + 16}px`;
    patch(
      this.labels,
      el("div", "across", { style: `left: ${left}px` }, name(across)),
      el("div", "up", { style: upright }, name(up)),
    );
    return true;
  }

  /**
   * A figure with numbers on its axes, and the room for them.
   * @param {Figure} figure
   * @returns {Figure}
   */
  numbered(figure) {
    const { decimal } = this.context.board;
    const { xaxis, ...uprights } = figure.axes;
    const axes = { ...figure.axes };
    let { left } = figure;
    for (const [key, axis] of Object.entries(uprights)) {
      if (axis.ticks) continue;
      const [low, high] = axis.domain ?? [0, 1];
      const room = { length: (high - low) * this.innerHeight, size: TICK_TEXT };
      const ticks = axis.percent
        ? percentTicks(axis.range, room, decimal)
        : numberTicks(axis.range, room, decimal, axis.unit);
      axes[key] = { ...axis, ticks };
      left = Math.max(left, ...ticks.map(([, text]) => Math.ceil(textWidth(text, TICK_TEXT)) + UP_LABEL));
    }
    const room = { length: this.width - left - MARGIN.r, size: TICK_TEXT, spare: [left, MARGIN.r] };
    const { names, range, ticks, unit } = xaxis;
    axes.xaxis = names
      ? lanes(names, room.length / names.length - 6, this.width / 36)
      : { ...xaxis, ticks: ticks ? spaced(ticks, range, room) : numberTicks(range, room, decimal, unit) };
    return { ...figure, axes, left };
  }

  /**
   * An axis's grid lines and numbers.
   * @param {string} axis
   */
  axisShapes(axis) {
    const { ticks = [], grid } = this.figure.axes[axis];
    const [{ left, right, top, bottom }, level] = [this.area, axis === "xaxis"];
    const places = ticks.map(([value]) => Math.round(level ? this.x(value) : this.y(value, axis)) + 0.5);
    const lines = places.map((at) => (level ? `M${at} ${top}V${bottom}` : `M${left} ${at}H${right}`));
    const spot = (/** @type {number} */ at) => (level ? { x: at, y: bottom + 17 } : { x: left - 4, y: at + 4 });
    return [
      grid && svg("path", "grid-lines", { d: lines.join("") }),
      ...ticks.map(([, text], at) => svg("text", level ? "tick" : "tick upright", spot(places[at]), text)),
    ];
  }

  /**
   * A path through points. A stepped one keeps each height as far as the next point.
   * @param {number[]} xs
   * @param {number[]} ys
   */
  through(xs, ys, stepped = false) {
    const step = (/** @type {number} */ value, /** @type {number} */ at) => {
      const [x, y] = [this.x(value).toFixed(1), this.y(ys[at]).toFixed(1)];
      return at === 0 ? `M${x} ${y}` : stepped ? `H${x}V${y}` : `L${x} ${y}`;
    };
    return xs.map(step).join("");
  }

  /**
   * Draw rows on the figure, unless they are there already.
   * @param {string} key
   * @param {() => import("./markers.js").Dots[]} make
   */
  scatter(key, make, axis = "yaxis") {
    if (this.rowsKey === `${this.key} ${key}`) return;
    this.rowsKey = `${this.key} ${key}`;
    patch(this.rows, ...make().flatMap((dots) => markers(this, dots, axis)));
  }

  /**
   * A figure with only its axes, for rows to be drawn on. An axis of categories has a lane for each.
   * @param {ScatterAxis} across
   * @param {ScatterAxis} up
   * @returns {Figure}
   */
  scatterFigure(across, up) {
    const names = Math.max(0, ...(up.categories ?? []).map((text) => textWidth(text, TICK_TEXT)));
    /** @type {Figure["axes"]} */
    const axes = {
      xaxis: across.categories
        ? { range: [0, 1], names: across.categories }
        : { range: across.extent, unit: across.unit },
      yaxis: up.categories
        ? lanes(up.categories, LANE_NAMES, this.innerHeight / 13)
        : { range: up.extent, unit: up.unit },
    };
    return { axes, across: across.name, up: up.name, left: Math.min(LANE_NAMES, names) + UP_LABEL };
  }

  /** The background of the plotting area. */
  ground() {
    const { left, right, top, bottom } = this.area;
    return svg("rect", "ground", { x: left, y: top, width: right - left, height: bottom - top });
  }

  get innerHeight() {
    return this.height - MARGIN.t - this.bottom;
  }

  /** The plotting area, in pixels. */
  get area() {
    return { left: this.figure.left, right: this.width - MARGIN.r, top: MARGIN.t, bottom: this.height - this.bottom };
  }

  /** @param {number} value */
  x(value) {
    const [low, high] = this.figure.axes.xaxis.range;
    return this.figure.left + ((value - low) / (high - low)) * (this.width - MARGIN.r - this.figure.left);
  }

  /** @param {number} value */
  y(value, axis = "yaxis") {
    const { range, domain = [0, 1] } = this.figure.axes[axis];
    const share = domain[0] + ((value - range[0]) / (range[1] - range[0])) * (domain[1] - domain[0]);
    return MARGIN.t + (1 - share) * this.innerHeight;
  }
}

/**
 * A range that holds the values with a little room at both ends.
 * @param {(number | null)[]} values
 * @returns {Range2}
 */
export function padded(values, share = 0.05) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) return [0, 1];
  const room = (high - low) * share || Math.abs(low) * share || 1;
  return [low - room, high + room];
}

/**
 * An axis with a lane for each name.
 * @param {string[]} names
 * @param {number} room The most pixels that a name may take.
 * @param {number} limit Past this many lanes, names would overlap and are left out.
 * @returns {Axis}
 */
export function lanes(names, room, limit) {
  // In a narrow lane, a word's first letters say more than its two ends, and take less room.
  const starts = room < NARROW_LANE ? names.map((name) => fit(name, room, TICK_TEXT, 400, true).replace("…", ".")) : [];
  const plain = new Set(starts).size === names.length && names.every((name) => /^\p{L}+$/u.test(name));
  /** @type {import("../ticks.js").Tick[]} */
  const ticks = names.length > limit ? [] : [...(plain ? starts : fitApart(names, room, TICK_TEXT)).entries()];
  return { range: [-0.5, names.length - 0.5], ticks };
}

/**
 * A steady offset, from −0.3 to 0.3, that keeps rows with equal values from hiding each other.
 * @param {number} row
 * @param {number} [step] Irrational, so that the offsets spread evenly.
 */
export function jitter(row, step = 0.618034) {
  return 0.6 * (((row * step) % 1) - 0.5);
}

/**
 * For the x axis and the y axis, a function that gives a row's jittered value, or null if its cell is missing.
 * @param {{values?: (number | null)[] | null, spread?: number}[]} columns
 */
export function jittered(columns) {
  return columns.map(({ values, spread = 0 }, axis) => (/** @type {number} */ row) => {
    const value = values?.[row] ?? null;
    return value === null ? null : value + spread * jitter(row, axis ? 0.56984 : 0.754878);
  });
}

// A Plotly plot between layers of our own. Rows, lines and regions change in the layers, without redrawing the plot.

import { el, fill, name, svg } from "../dom.js";
import { FONT, fit, textWidth } from "../text.js";
import { numberTicks, spaced } from "../ticks.js";
import { markers } from "./markers.js";

/**
 * @typedef {object} Figure
 * @property {object[]} traces
 * @property {Record<string, any>} axes Plotly's `xaxis`, `yaxis` and `yaxis2`, each with its `range`.
 *   One with no ticks or `tickformat` of its own gets numbers. An x axis of lanes gives just their `names`.
 * @property {string} across The label of the x axis.
 * @property {string} up The label of the y axis.
 * @property {number} left The least room for the y axis, in pixels.
 */

/** @typedef {{name: string, categories?: string[] | null, extent: Range2, unit?: Unit | null}} ScatterAxis */

export const TICK_TEXT = 13;
const LANE_NAMES = 70;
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
    this.canvas = el("div", "layer", { "aria-hidden": "true" });
    this.rows = svg("svg", "layer", { "aria-hidden": "true" });
    this.labels = el("div", "axis-labels");
    this.element = el("div", "plot", this.under, this.canvas, this.rows, this.over, this.labels);
    this.key = this.rowsKey = "";
    this.width = this.height = 0;
    this.drawn = Promise.resolve(true);
    /** @type {Figure} */
    this.figure = { traces: [], axes: {}, across: "", up: "", left: 0 };
    context.watch(this.element);
  }

  /**
   * Draw a figure unless it is there already. False if the plot has no room, as in a hidden panel, or if another
   * figure has been asked for since.
   * @param {string} key Tells this figure from the others.
   * @param {() => Figure} make
   */
  async draw(key, make) {
    const { board, host } = this.context;
    // Measuring lays the page out, so let the other panels change first.
    await Promise.resolve();
    const [width, height] = [this.element.clientWidth, this.element.clientHeight];
    if (width < 80 || height < 60) return false;
    const full = [key, width, height, host.dark, Boolean(host.plotter)].join();
    if (full === this.key) return this.drawn;
    Object.assign(this, { key: full, width, height });
    this.figure = this.numbered(make());
    const { traces, axes, across, up, left } = this.figure;
    const plain = {
      fixedrange: true,
      zeroline: false,
      showgrid: false,
      automargin: false,
      gridcolor: this.colour("grid"),
    };
    const layout = {
      width,
      height,
      margin: { ...MARGIN, b: this.bottom, l: left, pad: 3 },
      showlegend: false,
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      separators: `${board.decimal}\u2009`,
      font: { family: FONT, size: TICK_TEXT, color: this.colour("muted") },
      ...Object.fromEntries(Object.entries(axes).map(([axis, own]) => [axis, { type: "linear", ...plain, ...own }])),
    };
    const [low, high] = axes.yaxis.domain ?? [0, 1];
    const upright = `top: ${MARGIN.t + (1 - high) * this.innerHeight}px; height: ${(high - low) * this.innerHeight + 16}px`;
    this.drawn = Promise.resolve(host.plotter?.(traces, layout)).then((markup = "") => {
      if (this.key !== full) return false;
      // Plotly has escaped every text in it.
      this.canvas.innerHTML = markup;
      fill(
        this.labels,
        el("div", "across", { style: `left: ${left}px` }, name(across)),
        el("div", "up", { style: upright }, name(up)),
      );
      return true;
    });
    return this.drawn;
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
      if (axis.tickvals || axis.tickformat || axis.visible === false) continue;
      const [low, high] = axis.domain ?? [0, 1];
      const ticks = numberTicks(
        axis.range,
        { length: (high - low) * this.innerHeight, size: TICK_TEXT },
        decimal,
        axis.unit,
      );
      axes[key] = { ...axis, ...ticks };
      left = Math.max(left, ...ticks.ticktext.map((text) => Math.ceil(textWidth(text, TICK_TEXT)) + UP_LABEL));
    }
    const room = { length: this.width - left - MARGIN.r, size: TICK_TEXT, spare: [left, MARGIN.r] };
    if (xaxis.names) axes.xaxis = lanes(xaxis.names, room.length / xaxis.names.length - 6, this.width / 36);
    else if (xaxis.tickvals) axes.xaxis = { ...xaxis, ...spaced(xaxis, xaxis.range, room) };
    else axes.xaxis = { ...xaxis, ...numberTicks(xaxis.range, room, decimal, xaxis.unit) };
    return { ...figure, axes, left };
  }

  /**
   * Draw rows on the figure, unless they are there already.
   * @param {string} key
   * @param {() => import("./markers.js").Dots[]} make
   */
  scatter(key, make, axis = "yaxis") {
    if (this.rowsKey === `${this.key} ${key}`) return;
    this.rowsKey = `${this.key} ${key}`;
    fill(this.rows, ...make().flatMap((dots) => markers(this, dots, axis)));
  }

  /**
   * A figure with only its axes, for rows to be drawn on. An axis of categories has a lane for each.
   * @param {ScatterAxis} across
   * @param {ScatterAxis} up
   * @returns {Figure}
   */
  scatterFigure(across, up) {
    const names = Math.max(0, ...(up.categories ?? []).map((text) => textWidth(text, TICK_TEXT)));
    const axes = {
      xaxis: across.categories ? { names: across.categories } : { range: across.extent, unit: across.unit },
      yaxis: up.categories
        ? lanes(up.categories, LANE_NAMES, this.innerHeight / 13)
        : { range: up.extent, unit: up.unit },
    };
    return { traces: [], axes, across: across.name, up: up.name, left: Math.min(LANE_NAMES, names) + UP_LABEL };
  }

  /** The background of the plotting area. */
  ground() {
    const { left, right, top, bottom } = this.area;
    return svg("rect", "ground", { x: left, y: top, width: right - left, height: bottom - top });
  }

  /** @param {string} role The name of a colour in the player's styles. */
  colour(role) {
    return getComputedStyle(this.context.root).getPropertyValue(`--dtviz-${role}`).trim();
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
 * An axis with a lane for each name. Plotly reads tags, `$` and `%` in tick text, so they become entities.
 * @param {string[]} names
 * @param {number} room The most pixels that a name may take.
 * @param {number} limit Past this many lanes, names would overlap and are left out.
 */
export function lanes(names, room, limit) {
  const ticktext = names.map((text) =>
    fit(text, room, TICK_TEXT).replace(/[&<>$%]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  return {
    range: [-0.5, names.length - 0.5],
    tickvals: [...names.keys()],
    ticktext,
    tickangle: 0,
    showticklabels: names.length <= limit,
  };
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

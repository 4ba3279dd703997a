// Impurity against threshold, the node's rows beneath it, and a line to drag along the candidates.

import { clamp, el, fill, name, nearest, onDrag, patch, set, svg } from "../dom.js";
import { amount, counted, print, textWidth } from "../text.js";
import { countList } from "./bars.js";
import { answersAt } from "./candidate.js";
import { markerSize } from "./markers.js";
import { jitter, lanes, Plot, padded, TICK_TEXT } from "./plot.js";

const LANE_NAMES = 84;
const MAX_DOTS = 60;
const [LANE_HEIGHT, MAX_STRIP] = [17, 68];
const STEPS = /** @type {Record<string, number>} */ ({
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
});

export class CurveView {
  /**
   * @param {Context} context
   * @param {import("../tree/model.js").TreeModel} model
   */
  constructor(context, model) {
    this.context = context;
    this.model = model;
    this.plot = new Plot(context, false);
    this.sides = el("div", "sides");
    this.note = el("p", "note");
    this.element = el("div", "stack curve", this.plot.element, this.sides, this.note);
    /** @type {{search: Search, curve: Curve, feature: number} | null} */
    this.rendered = null;
    /** The candidate under the line. */
    this.at = 0;
    /** @type {Reveal} */
    this.reveal = "all";
    /** Called at each move of the line. @type {((at: number) => void) | null} */
    this.moved = null;
    const handle = this.plot.element;
    set(handle, {
      role: "slider",
      tabindex: 0,
      "aria-label": context.translate("threshold"),
      "data-own-keys": true,
      "data-drags": true,
    });
    onDrag(handle, ({ clientX }) => {
      const places = this.rendered?.curve.thresholds.map((threshold) => this.plot.x(threshold)) ?? [];
      this.moveTo(nearest(places, clientX - handle.getBoundingClientRect().left));
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.moveTo(this.at + STEPS[event.key]);
    });
  }

  /** @param {number} at */
  moveTo(at) {
    this.at = clamp(at, 0, (this.rendered?.curve.thresholds.length ?? 1) - 1);
    this.mark();
    this.showSides();
    this.moved?.(this.at);
  }

  /**
   * @param {number} nodeId
   * @param {Decision} decision
   * @param {Rival} rival
   * @param {number | null} at Where the line goes. With null, it stays; on a new curve it starts at the best
   *   threshold, or in the middle if that is a secret.
   * @param {Reveal} reveal
   */
  async show(nodeId, decision, rival, at, reveal) {
    const [search, curve] = [/** @type {Search} */ (decision.search), /** @type {Curve} */ (rival.curve)];
    if (at !== null) this.at = at;
    else if (curve !== this.rendered?.curve) this.at = reveal === "all" ? curve.best : curve.gain.length >> 1;
    this.reveal = reveal;
    this.rendered = { search, curve, feature: rival.feature };
    const rows = this.model.rowsOf(nodeId);
    const { translate } = this.context;
    const notes = [
      curve.note,
      curve.known && translate("known_only"),
      rows.length < decision.rows && translate("some_rows"),
    ];
    fill(this.note, notes.filter(Boolean).join(" "));
    this.showSides();
    const key = [nodeId, search.rivals.findIndex((one) => one.curve === curve), reveal].join();
    const { classes, rows: table } = this.context.board;
    const present = [...new Set(rows.map((row) => table.target[row]))].sort((a, b) => a - b);
    /** @type {import("./markers.js").Dots} */
    const dots = {
      rows,
      x: (row) => table.columns[rival.feature].values?.[row] ?? null,
      y: (row) => (classes ? present.indexOf(table.target[row]) + jitter(row) : table.target[row]),
      size: markerSize(rows.length),
      opacity: 0.85,
    };
    if (!(await this.plot.draw(key, () => this.figure(search, rival, dots, present)))) return;
    this.plot.scatter("", () => [dots], "yaxis2");
    this.mark();
  }

  /**
   * @param {Search} search
   * @param {Rival} rival
   * @param {import("./markers.js").Dots} dots
   * @param {number[]} present The classes that have rows here.
   * @returns {import("./plot.js").Figure}
   */
  figure(search, rival, { rows, x, y }, present) {
    const { board, translate } = this.context;
    const { classes } = board;
    const curve = /** @type {Curve} */ (rival.curve);
    const column = board.rows.columns[rival.feature];
    const bare = this.reveal === "sides";
    const tall = this.plot.innerHeight;
    const own = classes ? Math.min(MAX_STRIP, LANE_HEIGHT * present.length) : MAX_STRIP;
    const strip = bare ? 0.9 : Math.min(0.42, Math.max(own, (own * tall) / 320) / tall);
    const names = classes ? present.map((at) => classes[at].name) : [];
    const beneath = classes
      ? lanes(names, LANE_NAMES, (strip * this.plot.innerHeight) / 15)
      : { range: padded(rows.map(y), 0.15) };
    return {
      shapes: () => (this.reveal === "all" ? this.line(curve) : []),
      axes: {
        xaxis: { range: padded([...rows.map(x), ...curve.thresholds], 0.03), unit: column.unit },
        yaxis: {
          range: [0, (1 + 16 / (tall * (1 - strip))) * Math.max(search.before, ...curve.after) || 1],
          domain: [strip + 8 / tall, 1],
          grid: true,
          ticks: bare ? [] : undefined,
        },
        yaxis2: { ...beneath, domain: [0, strip] },
      },
      across: "",
      up: bare ? "" : this.plot.height < 240 ? board.measure : translate("axis_after", { measure: board.measure }),
      left: clamp(Math.max(0, ...names.map((text) => textWidth(text, TICK_TEXT))) + 8, 56, LANE_NAMES + 8),
    };
  }

  /**
   * The curve, with a dot at each candidate if they are few.
   * @param {Curve} curve
   */
  line({ thresholds, after }) {
    const { plot } = this;
    const dots = thresholds.map((threshold, at) => `M${plot.x(threshold)} ${plot.y(after[at])}h0`);
    return [
      svg("path", "curve-line", { d: plot.through(thresholds, after) }),
      dots.length <= MAX_DOTS && svg("path", "curve-dots", { d: dots.join("") }),
    ];
  }

  /** Draw the line and its label for the candidate under it. */
  mark() {
    if (!this.rendered || !this.plot.key) return;
    const { plot, at } = this;
    const { board, translate } = this.context;
    const { search, curve } = this.rendered;
    const number = (/** @type {number} */ value) => print(board, value, search.places);
    const { left, right, top, bottom } = plot.area;
    const [x, y, level] = [plot.x(curve.thresholds[at]), plot.y(curve.after[at]), plot.y(search.before)];
    const bare = this.reveal === "sides";
    const value = amount(board, this.rendered.feature, curve.thresholds[at]);
    const scores = { measure: board.measure, after: number(curve.after[at]), gain: number(curve.gain[at]) };
    const ratio = curve.ratios && { ...scores, ratio: number(curve.ratios[at]) };
    const text = bare
      ? translate("guess_drag")
      : ratio
        ? translate("candidate_ratio", ratio)
        : translate("candidate", scores);
    const gain = bare || ratio ? text : translate("gain_is", scores);
    const reached = translate("after_at", { after: scores.after, threshold: value });
    const onLeft = x > (left + right) / 2;
    const [wide, long] = [textWidth(gain, 15, 700), y - level > 30];
    const starts = (/** @type {number} */ width) =>
      [x + 14, x - width - 14].filter((start) => start > left && start + width < right);
    // The gain is written beside its length, or under the dot if the curve is in the way.
    const gainY = level + Math.min((y - level) / 2, 30) + 5;
    const clear = (/** @type {number[]} */ ys) => Math.min(...ys) >= gainY + 5 || Math.max(...ys) <= gainY - 15;
    const free = long ? starts(wide).find((start) => clear(this.heights(curve, start, start + wide))) : undefined;
    // What is written under the dot goes under the curve too, on the side where that is higher.
    const block = Math.max(textWidth(reached, 14, 700), free ? 0 : wide);
    const lowest = (/** @type {number} */ start) => Math.max(y, ...this.heights(curve, start, start + block));
    const [side = left] = starts(block).sort((a, b) => lowest(a) - lowest(b));
    const under = Math.min(lowest(side) + 20, plot.y(0) + (free ? 4 : -15));
    /** @type {(words: string, size: number, height: number, start?: number) => Element} */
    const label = (words, size, height, start = side) =>
      svg("text", "cursor-label", { x: start, y: height, style: `font-size: ${size}px` }, words);
    patch(
      plot.over,
      svg("line", "reference", { x1: left, x2: right, y1: level, y2: level }),
      svg(
        "text",
        "reference-label",
        { x: onLeft ? left + 4 : right, y: level - 6, "text-anchor": onLeft ? "start" : "end" },
        translate("before", { value: number(search.before) }),
      ),
      svg("line", "cursor thin", { x1: x, x2: x, y1: bare ? top : y, y2: bottom }),
      !bare && svg("line", "gain", { x1: x, x2: x, y1: level, y2: y }),
      svg("circle", "cursor-dot", { cx: x, cy: y, r: 7.5 }),
      bare ? label(gain, 15, top + 12) : label(gain, 15, free ? gainY : under, free),
      !bare && label(reached, 14, free ? under : under + 19),
    );
    set(plot.element, {
      "data-reveal": this.reveal,
      "aria-valuemin": 0,
      "aria-valuemax": curve.thresholds.length - 1,
      "aria-valuenow": at,
      "aria-valuetext": `${value}: ${text}`,
    });
  }

  /**
   * The heights of the curve between two places, and of the point beyond each. A secret curve has none.
   * @param {Curve} curve
   * @param {number} from
   * @param {number} to
   */
  heights({ thresholds, after }, from, to) {
    if (this.reveal !== "all") return [];
    const xs = thresholds.map((threshold) => this.plot.x(threshold));
    const near = after.filter((_, at) => (xs[at + 1] ?? xs[at]) >= from && (xs[at - 1] ?? xs[at]) <= to);
    return near.map((value) => this.plot.y(value));
  }

  showSides() {
    if (!this.rendered) return;
    const { board, translate } = this.context;
    const { search, curve } = this.rendered;
    const side = (/** @type {string} */ answer, /** @type {number} */ position) => {
      const value = curve.values[this.at][position];
      const mixed = print(board, curve.impurities[this.at][position], search.places);
      const impurity = this.reveal !== "sides" && `${board.measure} ${mixed}`;
      const contents = Array.isArray(value)
        ? [countList(board, value), el("span", "muted", impurity)]
        : [
            `${translate("side_rows", { count: counted(board, curve.sizes[this.at][position]) })} · ŷ ${print(board, value)}`,
            el("span", "muted", impurity),
          ];
      return el("div", "side", name(answer, "strong"), ...contents);
    };
    const [left, right] = answersAt(this.context, this.rendered.feature, curve, this.at).map(side);
    const feature = board.rows.columns[this.rendered.feature].name;
    patch(this.sides, left, name(translate("axis_threshold", { feature }), "axis-name"), right);
  }
}

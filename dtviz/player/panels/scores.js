// Scores against a setting: training, cross-validated with its band, and a test line that starts covered.

import { button, clamp, el, fill, nearest, onDrag, patch, set, svg } from "../dom.js";
import { grouped } from "../text.js";
import { Panel } from "./panel.js";
import { Plot, padded } from "./plot.js";

/** More measured points than this make a line by themselves. */
const MAX_DOTS = 30;

export class ScorePanel extends Panel {
  /**
   * @param {Context} context
   * @param {Chart} chart
   * @param {string} title
   * @param {{pick: (at: number) => void, marks?: boolean, kind?: string, open?: boolean}} options An `open` chart never covers its test line.
   */
  constructor(context, chart, title, { pick, marks = false, kind = "scores", open = false }) {
    super(context, kind, title);
    const { translate } = context;
    this.chart = chart;
    this.open = open;
    this.plot = new Plot(context);
    this.readout = el("div", "readout");
    this.why = el("p", "note");
    this.marks = (marks ? chart.marks : []).map(({ kind: name, at }) => ({
      at,
      control: button("button small", { title: translate(`${name}_hint`) }, () => pick(at), translate(name)),
    }));
    this.uncover = button("link", {}, () => {
      context.display.set("test", this.covered);
      context.redraw();
    });
    this.offersTest = marks && "test" in chart.lines;
    const buttons = el("div", "choices", ...this.marks.map(({ control }) => control));
    this.hold(el("div", "stack", this.plot.element, this.readout, this.why, marks && buttons));
    const holdOut = marks && context.board.page?.holdOut;
    if (this.offersTest) fill(this.tools, this.uncover);
    else if (holdOut)
      fill(
        this.tools,
        button("link", {}, () => context.host.send?.({ type: "hold_out" }), holdOut),
      );
    set(this.plot.element, { "data-drags": true });
    onDrag(this.plot.element, ({ clientX }) => {
      const across = clientX - this.plot.element.getBoundingClientRect().left;
      const places = chart.x.map((x) => this.plot.x(x));
      const before = places.findLastIndex((x) => x <= across);
      pick(chart.stepped ? Math.max(0, before) : nearest(places, across));
    });
  }

  get covered() {
    return !this.open && !this.context.display.has("test");
  }

  get lines() {
    return Object.entries(this.chart.lines).filter(([kind]) => kind !== "test" || !this.covered);
  }

  /**
   * @param {number} at
   * @param {string} [measuredAt] Words for where the cross-validated score was measured, if the page names another place.
   */
  async show(at, measuredAt) {
    const { plot, chart } = this;
    const { translate } = this.context;
    const reading = (/** @type {[string, ScoreLine]} */ [kind, { label, texts }]) =>
      el(
        "span",
        "reading",
        { "data-line": kind },
        el("span", "swatch"),
        kind === "validated" && measuredAt ? `${label} (${measuredAt}) ` : `${label} `,
        el("strong", "", grouped(texts[at], this.context.board)),
      );
    patch(this.readout, ...this.lines.map(reading));
    fill(this.uncover, this.offersTest && translate(this.covered ? "uncover" : "cover"));
    fill(this.why, this.offersTest && translate(this.covered ? "covered" : "uncovered"));
    for (const mark of this.marks) set(mark.control, { "aria-pressed": String(mark.at === at) });
    if (!(await plot.draw(String(this.covered), () => this.figure()))) return;
    const [x, { top, bottom }] = [plot.x(chart.x[at]), plot.area];
    const values = (chart.lines.validated ?? chart.lines.training).values;
    const spot = (/** @type {number} */ on) => ({ cx: plot.x(chart.x[on]), cy: plot.y(values[on]) });
    patch(
      plot.over,
      ...chart.marks.map((mark) => svg("circle", "score-mark", { ...spot(mark.at), r: 6 })),
      svg("path", "cursor", { d: `M${x} ${top}V${bottom}` }),
      svg("circle", "cursor-dot", { ...spot(at), r: 5 }),
    );
  }

  /** @returns {import("./plot.js").Figure} */
  figure() {
    const { across, up, percent, ticks, stepped } = this.chart;
    const range = padded(this.chart.x, 0.04);
    // The last step holds for every larger value too.
    const x = stepped ? [...this.chart.x, range[1]] : this.chart.x;
    const held = (/** @type {number[]} */ ys) => (stepped ? [...ys, ys[ys.length - 1]] : ys);
    const lines = this.lines.map(([kind, { values, margins }]) => {
      const edge = (/** @type {number} */ side) => held(values.map((value, at) => value + side * (margins?.[at] ?? 0)));
      return { kind, ys: held(values), band: margins ? [edge(-1), edge(1)] : [] };
    });
    const heights = padded(lines.flatMap(({ ys, band }) => [ys, ...band].flat()));
    const [low, high] = percent
      ? [Math.max(heights[0], -0.02), Math.min(heights[1], 1 + 0.04 * (1 - heights[0]))]
      : heights;
    const path = (/** @type {number[]} */ ys, level = false) =>
      this.plot.through(
        x,
        ys.map((y) => clamp(y, low, high)),
        level,
      );
    // A band is the area under its upper edge, less the area under its lower one.
    const area = (/** @type {number[]} */ ys) => `${path(ys)}V${this.plot.y(low)}H${this.plot.x(x[0])}z`;
    const dots = (/** @type {number[]} */ ys) =>
      this.chart.x.length > MAX_DOTS
        ? ""
        : this.chart.x.map((at, i) => `M${this.plot.x(at)} ${this.plot.y(ys[i])}h0`).join("");
    const shapes = () =>
      lines.flatMap(({ kind, ys, band }) => [
        band.length > 0 && svg("path", "score-band", { "data-score": kind, d: band.map(area).join("") }),
        // A tree's own score holds for its whole step. A cross-validated one is known only where the step begins.
        svg("path", "score-line", { "data-score": kind, d: path(ys, stepped && !band.length) }),
        stepped && band.length > 0 && svg("path", "score-line dots", { "data-score": kind, d: dots(ys) }),
      ]);
    /** @type {import("./plot.js").Figure["axes"]} */
    const axes = {
      xaxis: {
        range,
        ticks: ticks.length ? ticks.map(([at, text]) => [at, grouped(text)]) : undefined,
        unit: this.chart.unit,
      },
      yaxis: { range: [low, high], percent, grid: true },
    };
    return { shapes, axes, across, up, left: 64 };
  }
}

// The rows of an ensemble on a plot, over its regions or its curve.

import { el, fill, svg } from "../../player/dom.js";
import { legend } from "../../player/panels/bars.js";
import { markerSize } from "../../player/panels/markers.js";
import { Panel } from "../../player/panels/panel.js";
import { jittered, Plot } from "../../player/panels/plot.js";

export class ScatterPanel extends Panel {
  /** @param {Context<EnsembleBoard>} context */
  constructor(context) {
    super(context, "data");
    this.board = context.board;
    this.plot = new Plot(context);
    fill(this.tools, legend(this.board));
    const [some, , sliced] = this.board.notes;
    this.sliced = el("span", "", sliced);
    this.hold(el("div", "stack", this.plot.element, el("p", "note", some && `${some} `, sliced && this.sliced)));
  }

  /**
   * @param {Scatter} scatter
   * @param {string} key Tells it from the others.
   */
  async show(scatter, key) {
    const { plot } = this;
    const { across, up, rings = [] } = scatter;
    this.setTitle(scatter.title);
    // It keeps its room, so that the plot does not jump.
    this.sliced.style.visibility = "regions" in scatter || "line" in scatter ? "" : "hidden";
    const frame = [across.name, across.extent, up.name, up.extent].join();
    if (!(await plot.draw(frame, () => plot.scatterFigure(across, up)))) return;
    const [x, y] = jittered([across, up].map(({ series, spread }) => ({ values: this.list(series), spread })));
    const rows = [...this.list(across.series).keys()];
    const weights = scatter.sizes === undefined ? undefined : this.list(scatter.sizes);
    const size = markerSize(rows.length) + (weights && rows.length <= 30 ? 3 : 0) - (plot.width < 420 ? 1 : 0);
    const placed = (/** @type {number} */ row) => x(row) !== null && y(row) !== null;
    const spot = (/** @type {number} */ row) => ({ cx: plot.x(x(row) ?? 0), cy: plot.y(y(row) ?? 0) });
    const alike = rows.map(() => 1);
    plot.scatter(key, () => [
      { rows: rows.filter((row) => weights?.[row] === 0), x, y, size: size - 2, opacity: 0.4, weights: alike },
      { rows: rows.filter((row) => weights?.[row] !== 0), x, y, size, opacity: 0.9, weights },
    ]);
    const { left, right } = plot.area;
    const ends = scatter.stalks === undefined ? [] : this.list(scatter.stalks);
    const stalks = ends.map((end, row) => (placed(row) ? `M${spot(row).cx} ${spot(row).cy}V${plot.y(end)}` : ""));
    const [low, high] = across.extent;
    fill(
      plot.under,
      plot.ground(),
      ...this.regions(scatter),
      svg("path", "residuals", { d: stalks.join("") }),
      scatter.diagonal && svg("path", "reference", { d: `M${left} ${plot.y(low)}L${right} ${plot.y(high)}` }),
    );
    const radius = (/** @type {number} */ row) =>
      (size / 2) * Math.min(2.4, Math.sqrt(Math.max(weights?.[row] ?? 1, 0.5))) * 1.3 + 2.5;
    fill(
      plot.over,
      scatter.line !== undefined && svg("path", "step-line", { d: this.staircase(this.list(scatter.line)) }),
      ...rings.filter(placed).map((row) =>
        svg("circle", rings.length > 1 ? "ring" : "point", {
          ...spot(row),
          r: radius(row) + (rings.length > 1 ? 0 : 3),
        }),
      ),
    );
  }

  /** @param {number} series */
  list(series) {
    return /** @type {number[]} */ (this.board.series[series]);
  }

  /**
   * A path for each class and shade. Cells meet on whole pixels, so that no seams show.
   * @param {Scatter} scatter
   */
  regions({ regions, up }) {
    if (regions === undefined) return [];
    const { plot, board } = this;
    const xs = board.edges[0].map((edge) => Math.round(plot.x(edge)));
    const ys = (board.edges[1] ?? up.extent).map((edge) => Math.round(plot.y(edge)));
    const [runs, width] = [this.list(regions), xs.length - 1];
    /** @type {Map<string, string>} */
    const paths = new Map();
    for (let at = 0, cell = 0; at < runs.length; at += 3) {
      const [end, look] = [cell + runs[at], `${runs[at + 1]} ${runs[at + 2]}`];
      while (cell < end) {
        const [row, from] = [Math.floor(cell / width), cell % width];
        const to = Math.min(width, from + end - cell);
        paths.set(look, `${paths.get(look) ?? ""}M${xs[from]} ${ys[row]}H${xs[to]}V${ys[row + 1]}H${xs[from]}z`);
        cell += to - from;
      }
    }
    return [...paths].map(([look, d]) => {
      const [kind, shade] = look.split(" ").map(Number);
      return shade > 0 && svg("path", "shade", { d, fill: board.classes?.[kind].colour, style: `--shade: ${shade}` });
    });
  }

  /** @param {number[]} heights */
  staircase(heights) {
    const [{ plot }, [edges]] = [this, this.board.edges];
    return heights
      .map((height, at) => `${at ? "V" : `M${plot.x(edges[0])} `}${plot.y(height)}H${plot.x(edges[at + 1])}`)
      .join("");
  }
}

// The search panel: a node's rows before the search, then one feature's curve or branches.

import { el, fill, name, svg } from "../dom.js";
import { counted, grouped, print } from "../text.js";
import { bar, classLines, countList } from "./bars.js";
import { CurveView } from "./curve.js";
import { markerSize } from "./markers.js";
import { Panel, scroller } from "./panel.js";
import { jitter, Plot, padded } from "./plot.js";

export class SearchPanel extends Panel {
  /**
   * @param {Context} context
   * @param {import("../tree/model.js").TreeModel} model
   */
  constructor(context, model) {
    super(context, "search");
    this.model = model;
    this.curve = new CurveView(context, model);
    this.values = new Plot(context);
  }

  /**
   * @param {string} title
   * @param {HTMLElement} content
   */
  present(title, content) {
    this.setTitle(title);
    this.hold(content);
  }

  /**
   * What a node holds, with no word of its features.
   * @param {TreeNode} node
   * @param {Decision} decision
   */
  async showRows(node, { shares }) {
    const { board, translate } = this.context;
    const { counts } = node;
    if (!counts || !board.classes) {
      this.present(translate("node_rows"), this.values.element);
      return this.showValues(node);
    }
    this.present(translate("node_rows"), scroller("centred", classLines(board, counts, shares)));
  }

  /**
   * A regression node's targets along the whole table's range, each joined to their mean.
   * @param {TreeNode} node
   */
  async showValues(node) {
    const { board, translate } = this.context;
    const plot = this.values;
    const rows = this.model.rowsOf(node.id);
    const x = (/** @type {number} */ row) => board.rows.target[row];
    const heights = new Map(
      rows.map((row, at) => [row, rows.length > 40 ? jitter(row) : 0.6 * ((at + 0.5) / rows.length - 0.5)]),
    );
    const y = (/** @type {number} */ row) => heights.get(row) ?? 0;
    const drawn = await plot.draw("values", () => ({
      axes: {
        xaxis: { range: padded(board.rows.range), grid: true },
        yaxis: { range: [-0.34, 0.42], ticks: [] },
      },
      across: board.target,
      up: "",
      left: 12,
    }));
    if (!drawn) return;
    plot.scatter(String(node.id), () => [{ rows, x, y, size: markerSize(rows.length), opacity: 1 }]);
    const { top, bottom, left, right } = plot.area;
    const mean = plot.x(node.spread?.[2] ?? 0);
    const onLeft = mean > (left + right) / 2;
    fill(
      plot.under,
      svg("path", "residuals", { d: rows.map((row) => `M${plot.x(x(row))} ${plot.y(y(row))}H${mean}`).join("") }),
    );
    fill(
      plot.over,
      svg("line", "cursor", { x1: mean, x2: mean, y1: top, y2: bottom }),
      svg(
        "text",
        "cursor-label",
        { x: mean + (onLeft ? -8 : 8), y: top + 12, "text-anchor": onLeft ? "end" : "start" },
        translate("mean", { value: node.prediction }),
      ),
    );
  }

  /**
   * @param {TreeNode} node
   * @param {Decision} decision
   * @param {number} chosen A position in the ranking.
   * @param {number} at One of its thresholds.
   */
  async showSearch(node, decision, chosen, at) {
    const { board, translate } = this.context;
    const search = /** @type {Search} */ (decision.search);
    const rival = search.rivals[chosen];
    if (rival.branches)
      return this.present(
        translate("branches", { feature: board.rows.columns[rival.feature].name }),
        this.branches(search, rival),
      );
    this.present(translate("curve"), this.curve.element);
    return this.curve.show(node.id, decision, rival, at, "all");
  }

  /**
   * A split that the student is trying, with the rest of the search kept back.
   * @param {TreeNode} node
   * @param {Decision} decision
   * @param {Rival} rival
   * @param {Reveal} reveal
   * @param {number | null} [at] Where the line goes, if not where it was.
   */
  async showTrial(node, decision, rival, reveal, at = null) {
    const { board, translate } = this.context;
    const title = translate(rival.branches ? "branches" : "try_threshold", {
      feature: board.rows.columns[rival.feature].name,
    });
    if (this.body.firstChild !== this.curve.element) this.curve.rendered = null;
    if (rival.branches) {
      // A feature of 0s and 1s has just the one threshold.
      this.curve.at = 0;
      return this.present(title, this.branches(/** @type {Search} */ (decision.search), rival, reveal));
    }
    this.present(title, this.curve.element);
    return this.curve.show(node.id, decision, rival, at, reveal);
  }

  /**
   * @param {Search} search
   * @param {Rival} rival
   * @param {Reveal} [reveal]
   */
  branches(search, { branches = [], after, score, unanswered }, reveal = "all") {
    const { board, translate } = this.context;
    const maxRows = Math.max(...branches.map(({ rows }) => rows));
    const lines = branches.map((branch) =>
      el(
        "div",
        "branch",
        name(branch.answer, "strong"),
        el(
          "span",
          "branch-bar",
          { style: branch.counts && `width: ${Math.max(2, (100 * branch.rows) / maxRows)}%` },
          bar(board, branch),
        ),
        branch.counts
          ? countList(board, branch.counts)
          : el("span", "", `${translate("side_rows", { count: counted(board, branch.rows) })} · ŷ ${branch.mean}`),
        el("span", "muted", reveal !== "sides" && branch.rows > 0 && `${board.measure} ${grouped(branch.impurity)}`),
      ),
    );
    const before = print(board, search.before, search.places);
    const key = unanswered ? "known_branches" : after === before ? "unchanged" : "weighted";
    const total = translate(key, { measure: board.measure, after, before });
    return el(
      "div",
      "stack",
      scroller("centred", el("div", "branches", ...lines)),
      reveal !== "sides" &&
        el("p", "total", grouped(reveal === "gain" || unanswered ? `${total} · ${board.rankedBy} ${score}` : total)),
    );
  }
}

// The panels that show how one node is decided: its search, its ranking, its thresholds and its working.

import { el, name, table } from "../../player/dom.js";
import { answersAt, questionAt, workingAt } from "../../player/panels/candidate.js";
import { factList, scroller } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { SearchPanel } from "../../player/panels/search.js";
import { onScreen } from "../../player/panels/tabbed.js";
import { WorkingPanel, workingLine } from "../../player/panels/working.js";
import { ThresholdsPanel } from "./thresholds.js";

export class NodeInspector {
  /**
   * @param {Context<GrowBoard>} context
   * @param {import("../../player/tree/model.js").TreeModel} model
   */
  constructor(context, model) {
    this.context = context;
    /** The feature that the user picked in this frame's ranking. @type {number | null} */
    this.picked = null;
    /** The threshold that the user moved to in this frame. @type {{curve?: Curve, at: number} | null} */
    this.moved = null;
    this.pick = (/** @type {number} */ rival) => {
      this.picked = rival;
      context.redraw();
    };
    const move = (/** @type {Curve | undefined} */ curve, /** @type {number} */ at) => {
      this.moved = { curve, at };
      context.redraw();
    };
    this.working = new WorkingPanel(context);
    this.search = new SearchPanel(context, model);
    this.search.curve.moved = (at) => move(this.search.curve.rendered?.curve, at);
    this.ranking = new RankingPanel(context, "ranking", context.translate("tab_ranking"));
    this.thresholds = new ThresholdsPanel(context, (at) => move(this.thresholds.rendered?.[0], at));
  }

  /**
   * The rival that a frame shows, and which of its thresholds. Null while the search has tried none.
   * @param {GrowFrame} frame
   * @param {number} step Its place in a detailed search, from 1.
   * @param {boolean} detailed
   */
  subject({ node, phase }, step, detailed) {
    const { board } = this.context;
    const search = node === null ? null : board.decisions[node].search;
    const untried = phase === "look" || (detailed && phase === "search" && this.picked === null);
    if (node === null || !search || untried) return null;
    const trial = phase === "rival" ? board.details[node].trials[step - 1] : null;
    const chosen = trial?.rival ?? this.picked ?? (phase === "split" ? search.taken : null) ?? 0;
    const rival = search.rivals[chosen];
    const moved = rival.curve && this.moved?.curve === rival.curve ? this.moved.at : null;
    const at = moved ?? trial?.at ?? rival.curve?.best ?? 0;
    return { search, chosen, rival, at, touched: this.picked !== null || moved !== null };
  }

  /**
   * A node before any question is tried, or a leaf that tried none.
   * @param {TreeNode} node
   * @param {GrowFrame["phase"]} phase
   */
  showNode(node, phase) {
    const decision = this.context.board.decisions[node.id];
    this.working.show(phase === "search" && decision.search ? decision.search.rule : decision.own);
    this.thresholds.showNone();
    if (onScreen(this.ranking) && decision.checks) this.ranking.showChecks(decision.checks);
    else if (onScreen(this.ranking)) this.ranking.showFeatures();
    return onScreen(this.search) && this.search.showRows(node, decision);
  }

  /**
   * @param {TreeNode} node
   * @param {GrowFrame["phase"]} phase
   * @param {number} step
   * @param {NonNullable<ReturnType<NodeInspector["subject"]>>} subject
   */
  showRival(node, phase, step, { search, chosen, rival, at, touched }) {
    const { board } = this.context;
    const detail = board.details[node.id];
    const trial = detail?.trials.find((one) => one.at === at);
    const working =
      trial?.working ??
      (rival.curve && at !== rival.curve.best
        ? workingAt(this.context, board.blankWorking, search, rival.feature, rival.curve, at)
        : rival.working);
    const stepped = phase === "rival" || phase === "compare";
    const ofThresholds = stepped && detail.trials[0].at !== undefined;
    if (phase === "search" && !touched) this.working.show(search.rule);
    else if (phase === "compare" && !touched) this.showSideBySide(detail, search);
    else this.working.show(working, questionAt(board, rival, at), stepped);
    if (onScreen(this.thresholds))
      this.thresholds.show(search, rival, at, phase === "rival" && ofThresholds && !touched ? step : Infinity);
    if (onScreen(this.ranking) && phase === "rival" && !ofThresholds) this.showTried(detail, search, step);
    else if (onScreen(this.ranking)) this.ranking.showRivals(search, chosen, this.pick);
    if (!onScreen(this.search)) return;
    return this.search.showSearch(node, board.decisions[node.id], chosen, at);
  }

  /**
   * The scores so far, in the order in which they were worked out.
   * @param {Detail} detail
   * @param {Search} search
   * @param {number} step
   */
  showTried({ trials }, { rivals }, step) {
    const { board, translate } = this.context;
    const entries = trials.map(({ rival, question, score }, at) =>
      at < step
        ? { label: question, value: score, share: rivals[rival].share, current: at === step - 1 }
        : { label: board.rows.columns[rivals[rival].feature].name, value: translate("deciding"), share: 0 },
    );
    this.ranking.show(translate("ranking", { score: board.rankedBy }), entries);
  }

  /**
   * @param {Detail} detail
   * @param {Search} search
   */
  showSideBySide({ trials, score: scoredBy }, { rivals }) {
    const { board, translate } = this.context;
    const titles = [translate("question"), translate("axis_after", { measure: board.measure }), scoredBy];
    const rows = trials.map(({ rival, question, score, best, working = rivals[rival].working }) => {
      const [, ...sum] = working.details[working.details.length - 1];
      return el(
        "tr",
        best ? "current" : "",
        el("th", "", { scope: "row" }, name(question)),
        el("td", "", workingLine(board, ["", ...sum])),
        el("td", "strong", score),
      );
    });
    this.working.present(translate("side_by_side"), table(titles, rows, "side-by-side"));
  }

  /**
   * How a rival would divide the node's rows, for the table.
   * @param {Rival} rival
   * @param {number} at
   * @returns {import("../../player/panels/regions.js").Division}
   */
  division({ feature, curve, branches = [], unanswered }, at) {
    const answers =
      curve && !branches.length ? answersAt(this.context, feature, curve, at) : branches.map((one) => one.answer);
    const branchOf = new Map(branches.flatMap(({ members }, branch) => members.map((cell) => [cell, branch])));
    const route = (/** @type {number | null} */ cell) => {
      if (cell === null && unanswered) return answers.length;
      if (!curve || branches.length) return branchOf.get(cell) ?? 0;
      if (cell === null) return curve.missing?.[at] ?? 0;
      return Number(this.context.board.signs[1] === ">" ? cell > curve.thresholds[at] : cell >= curve.thresholds[at]);
    };
    return { feature, answers: unanswered ? [...answers, unanswered] : answers, route };
  }

  /** @param {string} phase */
  showEnding(phase) {
    const { board, translate } = this.context;
    const { working, facts, importances } = board.endings[phase];
    this.working.show(working);
    this.thresholds.showNone();
    this.search.present(translate("facts"), scroller("centred", factList(facts)));
    const entries = importances.map(([feature, value, share]) => ({
      label: board.rows.columns[feature].name,
      value,
      share,
    }));
    this.ranking.show(translate("importances"), entries);
  }
}

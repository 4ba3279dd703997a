// The growth of a tree: look, search and split at each node, in the order the engine decided them.

import { button, el, refill, set } from "../../player/dom.js";
import { workbench } from "../../player/edit/editor.js";
import { AlgorithmPanel, depthFirst } from "../../player/panels/algorithm.js";
import { questionAt } from "../../player/panels/candidate.js";
import { DataPanel } from "../../player/panels/data.js";
import { group } from "../../player/panels/panel.js";
import { onScreen, TabGroup } from "../../player/panels/tabbed.js";
import { remarksView } from "../../player/panels/working.js";
import { print } from "../../player/text.js";
import { TreeModel } from "../../player/tree/model.js";
import { nodeLook, TreeView } from "../../player/tree/view.js";
import { wholeTree } from "../../player/tree/whole.js";
import { Guesses } from "./guesses.js";
import { NodeInspector } from "./inspector.js";
import { Pace, PHASES } from "./pace.js";
import { growQuestions } from "./questions.js";
import { hasFewThresholds } from "./thresholds.js";

const SMALL_TABLE = 30;

/** @param {Context<GrowBoard>} context */
export function createScene(context) {
  return new GrowScene(context);
}

/**
 * What a link calls a rival: its feature's number, or `chosen` for a split made by hand that is not its feature's best.
 * @param {Search} search
 * @param {number} at
 */
function rivalName({ rivals }, at) {
  const { feature } = rivals[at];
  return rivals.findIndex((one) => one.feature === feature) === at ? String(feature) : "chosen";
}

/** @implements {Scene} */
export class GrowScene {
  /** @param {Context<GrowBoard>} context */
  constructor(context) {
    const { board, host, translate } = context;
    this.context = context;
    this.model = new TreeModel(board);
    this.pace = new Pace(board, (host.settings?.pace ?? host.start?.pace) === "detailed");
    this.current = -1;
    this.tree = new TreeView(context, this.model, (node) => context.go(this.pace.span(node.id)[1]));
    this.kept = board.kept && wholeTree(context, board.kept, translate("tree_pruned"));
    this.remarks = remarksView(context);
    this.inspector = new NodeInspector(context, this.model);
    const { working, search, ranking, thresholds } = this.inspector;
    this.data = new DataPanel(context, this.model);
    this.algorithm = new AlgorithmPanel(context, board.listing);
    this.guesses = new Guesses(context, search, ranking, () => this.frames);
    this.questions = growQuestions(this);
    this.phases = el("div", "phases");
    const hint = { title: translate("detailed_hint"), "aria-keyshortcuts": "D" };
    this.paceSwitch = button("menu-item", hint, () => this.switchPace(), translate("detailed"));
    this.aside = el("div", "aside", this.phases);
    if (host.start?.panel === "algorithm") context.display.set("algorithm", true);
    const toggle = () => {
      context.display.set("algorithm", !this.showsAlgorithm || (this.pace.detailed && "off"));
      context.redraw();
    };
    this.algorithmSwitch = button("menu-item", { "aria-keyshortcuts": "A" }, toggle, translate("algorithm"));
    const { columns, asTable, total } = board.rows;
    const numbers = columns.some(({ categories }) => !categories);
    /** Whether the rows or the cuts tell enough to be on stage unasked. */
    this.staged = asTable ? total <= SMALL_TABLE : columns.length <= 2;
    /** @type {[string, {element: HTMLElement}][]} */
    const panels = [
      [translate("tab_data"), this.data],
      [translate("tab_thresholds"), thresholds],
    ];
    this.tabs = new TabGroup(context, 1, numbers ? panels : panels.slice(0, 1), false);
    this.modes = el("div", "menu-group");
    const { editor } = this.data;
    const move = () => editor?.turn(!workbench.on);
    const changing = el(
      "div",
      "menu-group",
      editor && button("menu-item", { "aria-keyshortcuts": "M" }, move, translate("edit_menu")),
      board.page?.edit &&
        board.page.tools &&
        button("menu-item", {}, () => host.send?.({ type: "draw" }), translate("draw")),
    );
    const shown = el("div", "menu-group", ...this.tabs.tabs, this.algorithmSwitch);
    this.menu = el("div", "", this.modes, shown, changing);
    this.curves = Object.values(board.decisions).some(({ search }) => search?.rivals.some((one) => !one.branches));
    const trees = [this.tree, ...(this.kept ? [this.kept.view] : [])];
    this.middle = group("column", 1.33, search, ranking, working);
    this.side = group("column", 1, this.tabs);
    this.places = "";
    this.stage = el(
      "div",
      "stage",
      {
        "data-curves": this.curves,
        "data-many": board.rows.columns.length > 6,
        style: `--rows: ${this.data.table.width}em`,
      },
      group("column", 1, ...trees, this.guesses.element, this.remarks, this.algorithm),
      this.middle,
      this.side,
    );
  }

  get frames() {
    return this.pace.frames;
  }

  get showsAlgorithm() {
    const asked = this.context.display.get("algorithm");
    return asked ? asked !== "off" : this.pace.detailed;
  }

  get segments() {
    return this.pace.segments;
  }

  /** The frame on screen stays, or gives way to the search that it was a step of. */
  switchPace() {
    const { board, host, recount } = this.context;
    const [{ node }, { phase }] = [this.frames[this.current], this.pace.name(this.current)];
    this.pace = new Pace(board, !this.pace.detailed);
    this.current = this.pace.find(node, phase);
    this.showPhases(this.current);
    this.inspector.picked = this.inspector.moved = null;
    host.send?.({ type: "pace", pace: this.pace.detailed ? "detailed" : "usual" });
    recount(this.current);
  }

  /** @param {number} frame */
  place(frame) {
    const [{ node }, { phase, step }, { moved }] = [this.frames[frame], this.pace.name(frame), this.inspector];
    const picked = phase === "look" ? this.guesses.picked : this.inspector.picked;
    const search = node === null ? null : this.context.board.decisions[node].search;
    return {
      node: node === null ? "" : this.model.node(node).path,
      phase: phase === "leaf" ? "" : phase,
      step: step ? String(step) : "",
      rival: picked === null || !search || frame !== this.current ? "" : rivalName(search, picked),
      threshold: moved?.curve && frame === this.current ? String(moved.curve.thresholds[moved.at]) : "",
      guess: this.guesses.on ? "1" : "",
      pace: this.pace.detailed ? "detailed" : "",
      panel: this.tabs.pinned || (this.data.editor && workbench.on && !this.staged ? "data" : ""),
    };
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  gate(from, to) {
    return this.guesses.gate(from, to);
  }

  /** @param {number} by */
  takeStep(by) {
    const guessed = by > 0 && this.guesses.picked !== null;
    if (guessed) this.context.go(this.current + 1);
    return guessed;
  }

  /** @param {Params} place */
  find({ node: path, phase, step, guess, rival, threshold }) {
    this.guesses.on = guess === "1";
    if (phase === "end" || phase === "pruned") return this.pace.find(null, phase);
    // In a tree that has changed, the nearest node above it.
    const node = this.model.nodes.findLast((other) => `${path || "root"}.`.startsWith(`${other.path}.`));
    if (!node) return -1;
    const { search } = this.context.board.decisions[node.id];
    const linked = search?.rivals.findIndex((_, at) => rivalName(search, at) === rival);
    this.inspector.picked = linked === undefined || linked < 0 ? null : linked;
    const frame = this.pace.find(node.id, phase, /^\d+$/.test(step ?? "") ? Number(step) : 0);
    this.guesses.picked = phase === "look" && this.guesses.awaits(node.id) ? this.inspector.picked : null;
    const guessed = this.guesses.picked === null ? null : this.guesses.searchAt(node.id).rivals[this.guesses.picked];
    const shown = this.inspector.subject(this.frames[frame], this.pace.name(frame).step, this.pace.detailed)?.rival;
    const curve = (guessed ?? shown)?.curve;
    const at = threshold && curve ? curve.thresholds.indexOf(Number(threshold)) : -1;
    this.inspector.moved = at < 0 ? null : { curve, at };
    return frame;
  }

  /** @param {number} frame */
  position(frame) {
    const { translate } = this.context;
    const { node } = this.frames[frame];
    const number = this.segments.indexOf(this.pace.span(node)[0]) + 1;
    return node === null ? translate("finished") : translate("position", { number, total: this.model.nodes.length });
  }

  /** @param {number} frame */
  show(frame) {
    const { inspector, guesses, pace } = this;
    const { node: id, phase, highlight } = this.frames[frame];
    const node = id === null ? null : this.model.node(id);
    const fresh = frame !== this.current;
    if (fresh) {
      if (this.current >= 0) inspector.picked = inspector.moved = guesses.picked = null;
      this.showPhases(frame);
    }
    this.current = frame;
    const [asking, { step }] = [phase === "look" && guesses.awaits(id), pace.name(frame)];
    const subject = inspector.subject(this.frames[frame], step, pace.detailed);
    set(this.stage, { "data-phase": phase, "data-asking": asking });
    set(this.paceSwitch, { "aria-pressed": String(pace.detailed) });
    this.arrange(subject);
    this.remarks.show(this.frames[frame], node?.path);
    guesses.show(frame, fresh);
    this.algorithm.show(highlight, () => this.calls(frame));
    // The working and the remarks come first: they decide how much room the tree has.
    let searched;
    if (!node) inspector.showEnding(phase);
    else if (subject) searched = inspector.showRival(node, phase, step, subject);
    else if (!asking) searched = inspector.showNode(node, phase);
    else {
      inspector.working.show(this.context.board.decisions[node.id].own);
      inspector.thresholds.showNone();
      searched = guesses.ask(node, inspector.moved);
    }
    const division = subject && phase === "rival" ? inspector.division(subject.rival, subject.at) : undefined;
    return Promise.all([searched, this.showTree(frame, node, division)]);
  }

  /**
   * A sentence about one threshold gives way when the threshold is moved.
   * @param {number} frame
   */
  caption(frame) {
    const { board, translate } = this.context;
    const stated = this.frames[frame];
    const subject = this.inspector.subject(stated, this.pace.name(frame).step, this.pace.detailed);
    const curve = subject?.rival.curve;
    if (stated.phase !== "rival" || !subject?.touched || !curve || (this.current >= 0 && frame !== this.current))
      return null;
    const question = questionAt(board, subject.rival, subject.at);
    const [after, gain] = [curve.after, curve.gain].map((all) => print(board, all[subject.at], subject.search.places));
    const detail = translate("tried_detail", { measure: board.measure, after, gain });
    return { ...stated, headline: translate("tried", { question }), accent: question, detail };
  }

  /**
   * Put the panels that are wanted on stage. The curve keeps its height: a third column takes what would crowd it.
   * @param {ReturnType<NodeInspector["subject"]>} subject
   */
  arrange(subject) {
    const { ranking, working, thresholds } = this.inspector;
    const { detailed } = this.pace;
    const worked = this.data.asTable && hasFewThresholds(subject?.rival) && subject?.search.rivals.length === 1;
    const tabled = worked && this.frames[this.current].phase !== "split";
    const ended = this.frames[this.current].node === null;
    const editing = Boolean(this.data.editor) && workbench.on;
    this.tabs.follow(
      this.staged || detailed || ended || editing ? (tabled && !editing ? thresholds : this.data) : null,
    );
    const open = !this.tabs.element.hidden && (!ended || (this.staged && this.data.asTable));
    const moved = open && this.curves && !ended && !editing ? (detailed ? working : ranking) : null;
    // In detail the algorithm stands under the tree, so the remarks go where there is room.
    const remarks = detailed && !this.curves ? [this.remarks.element] : [];
    // The steps of the working would leave the curve no height, so the rivals go under the tree.
    const crowded = !open && this.curves && !ended && this.context.display.has("steps");
    const places = [open, moved?.element.dataset.panel, remarks.length, crowded].join();
    if (places !== this.places) {
      this.places = places;
      this.algorithm.element.before(this.remarks.element);
      this.middle.append(ranking.element, this.tabs.element, ...remarks, working.element);
      if (crowded) this.algorithm.element.before(ranking.element);
      if (open) this.side.append(this.tabs.element, ...(moved ? [moved.element] : []));
    }
    set(this.side, { hidden: !open });
    set(this.stage, { "data-three": open, "data-detailed": detailed, "data-rows": this.data.asTable });
    set(this.algorithm.element, {
      "data-under": !this.showsAlgorithm,
      "data-brief": !this.context.display.has("algorithm"),
    });
    set(this.algorithmSwitch, { "aria-pressed": String(this.showsAlgorithm) });
    // A way of working that is on, or has a score, stands beside the headline, where it can be seen and switched off.
    const modes = /** @type {const} */ ([
      [this.paceSwitch, detailed],
      [this.guesses.switch, this.guesses.on || this.guesses.made.size > 0],
    ]);
    for (const [control, on] of modes) {
      if (on && control.parentNode !== this.aside) this.phases.before(control);
      if (!on && control.parentNode !== this.modes) this.modes.append(control);
    }
  }

  /**
   * Depth first, these are the code's own calls. In another order, they are the replay's queue.
   * @param {number} frame
   */
  calls(frame) {
    const { calls, queued } = this.context.board;
    const { node, phase } = this.frames[frame];
    if (node === null) return null;
    if (!queued) return depthFirst(this.model, calls, this.model.node(node), phase === "split");
    const waiting = [...this.pace.spans].flatMap(([id, [first]]) => {
      const parent = id === null ? null : this.model.node(id).parent;
      return id !== null && parent !== null && first > frame && this.pace.span(parent)[1] <= frame ? calls[id] : [];
    });
    return { open: [calls[node]], next: waiting, note: queued };
  }

  /**
   * The tree as it stands, and its cuts in the data.
   * @param {number} frame
   * @param {TreeNode | null} node
   * @param {import("../../player/panels/regions.js").Division} [division]
   */
  showTree(frame, node, division) {
    const { board, translate } = this.context;
    const { phase } = this.frames[frame];
    if (this.kept) {
      const { model, view, show } = this.kept;
      set(view.element, { hidden: phase !== "pruned" });
      set(this.tree.element, { hidden: phase === "pruned" });
      if (phase === "pruned") {
        show(frame);
        return onScreen(this.data) && this.data.show({ model, isSplit: ({ split }) => split !== null, focus: null });
      }
    }
    const decided = (/** @type {TreeNode} */ other) => this.pace.span(other.id)[1] <= frame;
    const tops = board.endings[phase]?.cut ?? [];
    const gone = (/** @type {TreeNode} */ other) => tops.some((top) => this.model.holds(top, other.id));
    const isSplit = (/** @type {TreeNode} */ other) => other.split !== null && decided(other) && !gone(other);
    const cut = onScreen(this.data) && this.data.show({ isSplit, focus: node, cutting: phase === "split", division });
    this.tree.setTitle(translate(node ? "tree" : phase === "end" ? "tree_whole" : "tree_pruned"));
    this.tree.show(frame, {
      focus: node,
      close: true,
      highlight: (other) => (phase === "split" ? other.parent === node?.id : other === node),
      look: (other) => {
        if (tops.includes(other.id)) return ["leaf", "prediction"];
        if (gone(other)) return ["pruned", other.split ? "question" : "prediction"];
        if (other.parent !== null && !decided(this.model.node(other.parent))) return ["hidden", "waiting"];
        if (!decided(other)) return other === node ? ["active", "deciding"] : ["waiting", "waiting"];
        return nodeLook(other.split, other === node);
      },
    });
    return cut;
  }

  /** @param {number} frame */
  showPhases(frame) {
    const { translate, go } = this.context;
    const [{ node }, { phase }] = [this.frames[frame], this.pace.name(frame)];
    const names = node === null ? [] : phase === "leaf" ? ["leaf"] : PHASES;
    const pill = (/** @type {string} */ key) =>
      button("phase", { "aria-current": key === phase && "step" }, () => go(this.pace.find(node, key)), translate(key));
    refill(this.phases, ...names.map(pill));
  }
}

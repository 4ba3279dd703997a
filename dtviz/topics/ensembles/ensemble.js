// Many trees: the rows and their regions, beside the member, the search, the table or the chart that a frame is about.

import { button, el, fill, set } from "../../player/dom.js";
import { group } from "../../player/panels/panel.js";
import { RankingPanel } from "../../player/panels/ranking.js";
import { ScorePanel } from "../../player/panels/scores.js";
import { onScreen, TabGroup } from "../../player/panels/tabbed.js";
import { remarksView, WorkingPanel } from "../../player/panels/working.js";
import { TreeModel } from "../../player/tree/model.js";
import { nodeLook, TreeView } from "../../player/tree/view.js";
import { ScatterPanel } from "./scatter.js";
import { SheetPanel } from "./sheet.js";

/**
 * @param {Context<EnsembleBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, translate, go } = context;
  const { frames } = board;
  const scatter = new ScatterPanel(context);
  const rows = new SheetPanel(context, "rows", board.notes[1]);
  /** @type {[string, {element: HTMLElement}][]} */
  const panels = [
    [translate("plot"), scatter],
    [translate("table"), rows],
  ];
  const [bars, sheet] = [new RankingPanel(context), new SheetPanel(context, "sheet")];
  const [working, remarks] = [new WorkingPanel(context), remarksView(context)];
  /** @type {Map<number, TreeView>} */
  const trees = new Map();
  /** @type {ScorePanel[]} */
  const charts = board.charts.map(([title, chart], which) => {
    const stepped = frames.some((one) => one.chart?.[0] === which && !one.chart[1]);
    const reaches = (/** @type {EnsembleFrame} */ { chart, name }, /** @type {number} */ at) =>
      chart?.[0] === which && chart[1] <= at && !name.startsWith("residuals");
    // A curve of gains has its best marked, and is read in place. A curve of errors leads to each round's frame.
    /** @type {(at: number) => unknown} */
    const pick = (at) =>
      chart.marks.length ? charts[which].show(at) : stepped && go(frames.findLastIndex((one) => reaches(one, at)));
    return new ScorePanel(context, chart, title, { pick, open: true });
  });
  const left = group("column", 1.2, new TabGroup(context, 1, board.rows.asTable ? panels.reverse() : panels));
  const right = group("column", 1);
  const pills = board.chapters.map((label, at) =>
    button("phase", {}, () => go(frames.findIndex(({ chapter }) => chapter === at)), label),
  );
  const starts = frames.flatMap((frame, at) => (at && frame.chapter === frames[at - 1].chapter ? [] : [at]));
  return {
    stage: el("div", "stage", left, right),
    aside: el("div", "phases", ...pills),
    segments: starts,
    place: (frame) => ({ frame: frame ? frames[frame].name : "", node: "", phase: "" }),
    find: (place) => frames.findIndex(({ name }) => name === place.frame),
    show(at) {
      const frame = frames[at];
      const { member, chart } = frame;
      if (member !== undefined && !trees.has(member)) trees.set(member, memberView(context, board.members[member]));
      const tree = member === undefined ? undefined : trees.get(member);
      const beside = [
        tree,
        frame.bars && bars,
        chart && charts[chart[0]],
        frame.sheet && sheet,
        frame.working && working,
        remarks,
      ];
      const wanted = beside.flatMap((panel) => (panel ? [panel.element] : []));
      if (wanted.length !== right.children.length || wanted.some((one, place) => one !== right.children[place]))
        fill(right, ...wanted);
      for (const [chapter, pill] of pills.entries()) set(pill, { "aria-current": chapter === frame.chapter && "step" });
      if (frame.working) working.show(frame.working);
      remarks.show(frame);
      set(bars.element, { "data-vote": !tree && Boolean(frame.sheet) });
      if (frame.bars) bars.show(frame.bars.title, frame.bars.entries, frame.bars.note);
      if (frame.sheet) sheet.show(frame.sheet);
      if (onScreen(rows)) rows.show(withColumns(board, frame), board.table.head.length);
      const folded = member === undefined ? [] : board.members[member].folded;
      tree?.show(at, {
        focus: tree.model.byId.get(frame.leaf ?? -1) ?? null,
        trail: true,
        highlight: ({ id }) => tree.model.holds(id, frame.leaf ?? -1),
        look: ({ id, split }) => {
          const cut = frame.cut ?? [];
          if (cut.some((top) => top !== id && tree.model.holds(top, id)))
            return ["pruned", split ? "question" : "prediction"];
          return folded.includes(id) && !cut.includes(id)
            ? ["waiting", "waiting"]
            : nodeLook(cut.includes(id) ? null : split);
        },
      });
      return Promise.all([
        onScreen(scatter) && scatter.show(frame.plot, frame.name),
        chart && charts[chart[0]].show(chart[1]),
      ]);
    },
  };
}

/**
 * @param {EnsembleBoard} board
 * @param {EnsembleFrame} frame
 * @returns {EnsembleSheet}
 */
function withColumns({ table, texts }, { columns, marked }) {
  const rows = table.rows.map((row, at) => [...row, ...columns.map(([, list]) => texts[list][at])]);
  return { ...table, head: [...table.head, ...columns.map(([name]) => name)], rows, marked };
}

/**
 * A tree of gradient boosting predicts numbers, even where the ensemble predicts classes.
 * @param {Context<EnsembleBoard>} context
 * @param {EnsembleMember} member
 */
function memberView(context, { title, tree, range, number }) {
  const { board, host, translate } = context;
  const own = range ? { ...board, classes: null, rows: { ...board.rows, range } } : board;
  const view = new TreeView({ ...context, board: own }, new TreeModel({ tree, rows: board.rows }));
  const open = () => (host.open ? host.open(number) : host.send?.({ type: "member", number }));
  view.setTitle(title);
  if (number && (host.open || host.send)) view.tools.append(button("link", {}, open, `${translate("watch")} →`));
  return view;
}

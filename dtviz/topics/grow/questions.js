// What the room can be asked at a node: which feature wins, and where its threshold goes.

import { el, fill, svg } from "../../player/dom.js";
import { DataPanel } from "../../player/panels/data.js";
import { group } from "../../player/panels/panel.js";
import { SearchPanel } from "../../player/panels/search.js";
import { amount } from "../../player/text.js";
import { TreeView } from "../../player/tree/view.js";
import { FULL_POINTS } from "./guesses.js";

const MAX_FEATURES = 12;
/** Votes for thresholds that lie closer than this many pixels share a bar, which spans them. */
const BAR_ROOM = 44;

/**
 * @param {import("./grow.js").GrowScene} scene
 * @returns {NonNullable<Scene["questions"]>}
 */
export function growQuestions(scene) {
  const { board, translate } = scene.context;
  const context = { ...scene.context, host: { ...scene.context.host, send: undefined } };
  const featureName = (/** @type {Rival} */ { feature }) => board.rows.columns[feature].name;
  const both = (/** @type {string[]} */ texts) =>
    new Intl.ListFormat(board.language, { type: "disjunction" }).format(texts);

  /** @param {number} frame */
  function searched(frame) {
    const { node: id } = scene.frames[frame];
    const node = id === null ? null : scene.model.node(id);
    const search = node?.split && board.decisions[node.id].search;
    const [look] = node ? scene.pace.span(node.id) : [0];
    return node && search ? { node, search, frames: /** @type {Range2} */ ([look, look]) } : null;
  }

  /**
   * The tree so far, beside a panel.
   * @param {{element: HTMLElement}} panel
   * @param {(votes: Votes, tree: import("../../player/tree/view.js").TreeScene) => unknown} show
   */
  function besideTree(panel, show) {
    const tree = new TreeView(context, scene.model);
    return {
      element: el("div", "stage", group("column", 1, tree), group("column", 1.5, panel)),
      show(/** @type {Votes} */ votes) {
        if (!scene.tree.scene) return;
        tree.show(0, scene.tree.scene);
        return show(votes, scene.tree.scene);
      },
    };
  }

  return {
    feature(frame) {
      const { node, search, frames } = searched(frame) ?? {};
      const all = search?.rivals.filter((one, at, list) => list.findIndex((o) => o.feature === one.feature) === at);
      if (!node || !frames || !all || all.length < 2) return null;
      const rivals = all.slice(0, MAX_FEATURES).sort((a, b) => a.feature - b.feature);
      return {
        prompt: translate("which_feature"),
        input: "pick",
        options: rivals.map(featureName),
        isRight: (answer) => rivals[Number(answer)]?.points === FULL_POINTS,
        key: both(rivals.filter(({ points }) => points === FULL_POINTS).map(featureName)),
        notes: rivals.map(({ score, barred }) => [`${board.rankedBy} ${score}`, barred].filter(Boolean).join(" · ")),
        frames,
        picture() {
          const data = new DataPanel(context, scene.model);
          return besideTree(data, (_, { look }) =>
            data.show({ isSplit: (other) => look(other)[1] === "question", focus: node }),
          );
        },
      };
    },
    threshold(frame, picked = scene.inspector.picked) {
      const { node, search, frames } = searched(frame) ?? {};
      const onScreen = search?.rivals[picked ?? -1];
      const usual = scene.frames[frame].phase === "split" ? search?.taken : 0;
      const subject = onScreen?.curve && !onScreen.branches ? picked : usual;
      // A threshold that was chosen by hand comes after its feature's best.
      const rival = search?.rivals.find(({ feature }) => feature === search.rivals[subject ?? 0].feature);
      const curve = rival?.branches ? null : rival?.curve;
      if (!node || !frames || !rival || !curve || curve.thresholds.length < 2) return null;
      const options = curve.thresholds.map((threshold) => amount(board, rival.feature, threshold));
      const isBest = (/** @type {number} */ at) => curve.tied.includes(at);
      return {
        prompt: translate("which_threshold", { feature: featureName(rival) }),
        input: "slide",
        subject,
        options,
        isRight: (answer) => isBest(Number(answer)),
        key: both(options.filter((_, at) => isBest(at)).slice(0, 6)),
        frames,
        picture() {
          const [panel, band] = [new SearchPanel(context, scene.model), svg("svg", "vote-band")];
          panel.curve.plot.element.after(band);
          let wasTold = /** @type {boolean | null} */ (null);
          return besideTree(panel, async ({ rounds, told }) => {
            // Of a few thresholds the middle one is often the best, so the line starts at the first.
            const at = told === wasTold ? null : told ? curve.best : 0;
            wasTold = told;
            band.style.display = rounds.length ? "" : "none";
            await panel.showTrial(node, board.decisions[node.id], rival, told ? "all" : "sides", at);
            panel.setTitle(translate(told ? "curve" : "node_rows"));
            const places = curve.thresholds.map((threshold) => panel.curve.plot.x(threshold));
            fill(band, ...voteBars(places, rounds.slice(-2)));
          });
        },
      };
    },
  };
}

/**
 * Bars that hang from the axis, with the earlier round on the left.
 * @param {number[]} places Each threshold's, in pixels.
 * @param {Record<string, number>[]} rounds
 */
function voteBars(places, rounds) {
  /** @type {{x: number, end: number, counts: number[]}[]} */
  const bars = [];
  for (const [at, x] of places.entries()) {
    const [counts, last] = [rounds.map((votes) => votes[at] ?? 0), bars.at(-1)];
    if (!counts.some(Boolean)) continue;
    if (last && x - last.x < (BAR_ROOM * rounds.length) / 2)
      Object.assign(last, { end: x, counts: last.counts.map((count, round) => count + counts[round]) });
    else bars.push({ x, end: x, counts });
  }
  const most = Math.max(...bars.flatMap(({ counts }) => counts));
  return bars.flatMap(({ x, end, counts }) =>
    counts.flatMap((count, round) => {
      const width = Math.max(18, (end - x + 8) / counts.length);
      const [middle, height] = [(x + end) / 2 + (round - (counts.length - 1) / 2) * (width + 2), (56 * count) / most];
      const bar = { x: middle - width / 2, width, height, rx: 3, "data-earlier": round < counts.length - 1 };
      return count ? [svg("rect", "", bar), svg("text", "", { x: middle, y: height + 16 }, String(count))] : [];
    }),
  );
}

// A ranked list with bars, and the grow scene's uses of it.

import { el, name, patch, set, svg } from "../dom.js";
import { grouped } from "../text.js";
import { bar, meter } from "./bars.js";
import { Panel, scroller } from "./panel.js";
import { padded } from "./plot.js";

/** With more rivals than this, small curves would be too small to compare. */
const MAX_CURVES = 4;
/** The entries that a list's usual room is sure to overflow with. */
const IN_SIGHT = 9;
/** The marks of an entry on offer and of the one that is picked, which stand before its name. */
const RADIO = ["○", "●"];

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} [whole] The label in full, for hovering.
 * @property {string} [aside] A few words after the label, which also grey the entry.
 * @property {string} value
 * @property {number} [share] The length of its bar, from 0 to 1.
 * @property {Element} [picture] Stands in for the bar.
 * @property {boolean} [current]
 * @property {boolean} [faint]
 * @property {() => void} [choose]
 */

const listed = (/** @type {Column} */ column) => ({ label: column.label || column.name, whole: column.name });

export class RankingPanel extends Panel {
  /**
   * @param {Context} context
   * @param {string} [kind]
   * @param {string} [title] Until it is first shown.
   */
  constructor(context, kind = "ranking", title = "") {
    super(context, kind, title);
    this.list = scroller("entries");
    this.hold(this.list);
    /** @type {Entry[]} */
    this.entries = [];
    this.list.addEventListener("click", ({ target }) => {
      const pressed = [...this.list.children].findIndex((entry) => entry.contains(/** @type {Node} */ (target)));
      this.entries[pressed]?.choose?.();
    });
    /** Adds the latest list's entries that are out of sight. Those can wait until the frame is painted. */
    this.finish = () => {};
  }

  /**
   * @param {string} title
   * @param {Entry[]} entries
   * @param {string} [note]
   */
  show(title, entries, note = "") {
    this.setTitle(title);
    set(this.element, { "data-pictures": entries.some(({ picture }) => picture) });
    const { list } = this;
    const current = entries.findIndex((entry) => entry.current);
    const first =
      Math.max(current, [...list.children].indexOf(/** @type {Element} */ (document.activeElement))) + IN_SIGHT;
    this.entries = entries;
    patch(list, ...entries.slice(0, first).map(entryView));
    const finish = () => {
      if (this.finish !== finish) return;
      list.append(...entries.slice(first).map(entryView), ...(note ? [el("p", "note", note)] : []));
    };
    this.finish = finish;
    if (entries.length <= first) finish();
    // Measuring lays the page out, so let the other panels change first.
    queueMicrotask(() => {
      if (entries.length > first) {
        if (list.scrollHeight > list.clientHeight && current <= 0) requestAnimationFrame(() => setTimeout(finish));
        else finish();
      }
      this.scrollTo(current);
    });
  }

  /** @param {number} at An entry's position, or −1 for the top. */
  scrollTo(at) {
    const { list } = this;
    const current = /** @type {HTMLElement | undefined} */ (list.children[at]);
    if (!current || at === 0) list.scrollTop = 0;
    else if (
      current.offsetTop < list.scrollTop ||
      current.offsetTop + current.offsetHeight > list.scrollTop + list.clientHeight
    ) {
      list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
    }
  }

  /** The features in the table's order, before any has been tried. */
  showFeatures() {
    const { board, translate } = this.context;
    this.show(
      translate("features"),
      board.rows.columns.slice(0, 100).map((column) => ({ ...listed(column), value: translate("deciding"), share: 0 })),
    );
  }

  /**
   * The features to choose from, in the table's order and with no scores.
   * @param {Search} search
   * @param {number[]} offered Positions among its rivals.
   * @param {number | null} chosen
   * @param {(rival: number) => void} choose
   */
  showOffer({ rivals, ruledOut, rest }, offered, chosen, choose) {
    const { board, translate } = this.context;
    const entries = offered
      .toSorted((a, b) => rivals[a].feature - rivals[b].feature)
      .map((at) => {
        const column = board.rows.columns[rivals[at].feature];
        const named = column.categories || rivals[at].curve ? listed(column) : { label: rivals[at].question };
        return { ...named, value: RADIO[Number(at === chosen)], current: at === chosen, choose: () => choose(at) };
      });
    this.show(translate("pick_feature"), [...entries, ...this.unusable(ruledOut)], rest);
  }

  /** @param {Search["ruledOut"]} ruledOut */
  unusable(ruledOut) {
    const { columns } = this.context.board.rows;
    return ruledOut.map(({ feature, reason }) => ({ ...listed(columns[feature]), value: reason, faint: true }));
  }

  /**
   * @param {Search} search
   * @param {number} chosen
   * @param {(rival: number) => void} choose
   */
  showRivals({ rivals, ruledOut, rest, before }, chosen, choose) {
    const { board, translate } = this.context;
    const featureName = (/** @type {number} */ feature) => board.rows.columns[feature].name;
    const small = rivals.length + ruledOut.length <= MAX_CURVES && rivals.some(({ branches }) => !branches);
    const entries = [
      ...rivals.map(({ question, feature, score: value, share, barred }, at) => ({
        label: small ? listed(board.rows.columns[feature]).label : question,
        picture: small ? smallSearch(board, rivals[at], before) : undefined,
        aside: barred,
        whole: question.includes(featureName(feature)) ? question : `${featureName(feature)}\n${question}`,
        value,
        share,
        current: at === chosen,
        choose: () => choose(at),
      })),
      ...this.unusable(ruledOut),
    ];
    this.show(translate("ranking", { score: board.rankedBy }), entries, rest);
  }

  /** @param {[string, boolean][]} checks The stopping rules that were tried, and whether each was met. */
  showChecks(checks) {
    const { translate } = this.context;
    this.show(
      translate("checks"),
      checks.map(([label, met]) => ({ label, value: translate(met ? "yes" : "no"), current: met })),
    );
  }
}

/**
 * A feature's search as a small picture: its curve, on the same scale as its rivals', or its branches.
 * @param {Board} board
 * @param {Rival} rival
 * @param {number} before
 */
function smallSearch(board, { curve, branches }, before) {
  if (branches || !curve)
    return el("span", "sketch sketch-bars", ...(branches ?? []).slice(0, 8).map((branch) => bar(board, branch)));
  const { thresholds, after, best } = curve;
  const [low, high] = padded(thresholds);
  const point = (/** @type {number} */ at) =>
    `${(100 * (thresholds[at] - low)) / (high - low)} ${96 - (88 * after[at]) / (before || 1)}`;
  return svg(
    "svg",
    "sketch",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", "reference", { d: "M0 8H100" }),
    svg("path", "sketch-line", { d: `M${after.map((_, at) => point(at)).join("L")}` }),
    svg("path", "sketch-best", { d: `M${point(best)}h0.01` }),
  );
}

/** @param {Entry} entry */
function entryView({ label, whole, aside, value, share, picture, current, faint, choose }) {
  const classes = [
    "entry",
    current && "current",
    faint && "faint",
    share === undefined && "sentence",
    aside && "barred",
    RADIO.includes(value) && "radio",
  ]
    .filter(Boolean)
    .join(" ");
  const head = el(
    "span",
    "entry-head",
    name(label, "", whole),
    aside && name(aside, "aside-note"),
    el("strong", "", share === undefined ? value : grouped(value)),
  );
  const parts = [head, picture ?? (share !== undefined && meter(share))];
  return choose
    ? el("button", classes, { type: "button", "aria-pressed": String(Boolean(current)) }, ...parts)
    : el("div", classes, ...parts);
}

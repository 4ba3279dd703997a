// "Guess first": the replay waits at each Look frame for the student's own split, and keeps a score.

import { button, el, fill, name, set } from "../../player/dom.js";
import { questionAt } from "../../player/panels/candidate.js";
import { preferences } from "../../player/shell/preferences.js";
import { store, storedNotes } from "../../player/stored.js";

export const FULL_POINTS = 10;

/** @typedef {{question: string, points: number} | null} Guess Null where the student skipped. */

/** By what was asked, so that a node keeps its guess when another part of the tree changes. @type {Map<string, Guess>} */
const earlier = new Map();

export class Guesses {
  /**
   * @param {Context<GrowBoard>} context
   * @param {import("../../player/panels/search.js").SearchPanel} search
   * @param {import("../../player/panels/ranking.js").RankingPanel} ranking
   * @param {() => GrowFrame[]} frames Those of the pace in use.
   */
  constructor(context, search, ranking, frames) {
    this.frames = frames;
    this.context = context;
    this.search = search;
    this.ranking = ranking;
    this.on = false;
    /** By node. @type {Map<number | null, Guess>} */
    this.made = new Map();
    const tree = context.board.page?.tree;
    /** Where the browser keeps this tree's guesses. */
    this.note = tree && `guesses.${tree}`;
    this.load();
    if (this.note && (earlier.size || this.made.size)) this.carryOver();
    /** The rival being tried in this frame. @type {number | null} */
    this.picked = null;
    /** For a split into two groups, the one being tried. @type {number | null} */
    this.grouping = null;
    /** The nodes that were put to a room. @type {Set<number | null>} */
    this.shown = new Set();
    this.lastText = "";
    this.element = el("div", "remarks guess", { "aria-live": "polite" });
    this.switch = button("menu-item", {}, () => {
      this.on = !this.on;
      context.redraw();
    });
  }

  load() {
    try {
      if (this.note) this.made = new Map(JSON.parse(storedNotes()[this.note] ?? "[]"));
    } catch {
      this.keep();
    }
  }

  /**
   * Another tab may have guessed meanwhile, and its guess stands.
   * @param {number} id
   * @param {Guess} guess
   */
  add(id, guess) {
    this.load();
    if (!this.made.has(id)) this.made.set(id, guess);
    this.keep();
  }

  /** Each searched node's id, and what is asked there. @returns {[number, string][]} */
  asked() {
    const { tree, decisions, page } = this.context.board;
    return tree.nodes.flatMap(({ id, path, split }) => {
      const scores = split && decisions[id]?.search?.rivals.map(({ question, score }) => question + score);
      return scores ? [[id, JSON.stringify([page?.series, path, scores.sort()])]] : [];
    });
  }

  carryOver() {
    for (const [id, asked] of this.asked()) {
      const guess = earlier.get(asked);
      if (guess !== undefined && !this.made.has(id)) this.made.set(id, guess);
    }
    this.keep();
  }

  keep() {
    if (!this.note) return;
    store(this.note, this.made.size ? JSON.stringify([...this.made]) : "");
    for (const [id, asked] of this.asked()) {
      const guess = this.made.get(id);
      if (guess === undefined) earlier.delete(asked);
      else earlier.set(asked, guess);
    }
  }

  /** @param {number | null} id */
  awaits(id) {
    return this.on && !this.made.has(id);
  }

  /** @param {number} id */
  searchAt(id) {
    return /** @type {Search} */ (this.context.board.decisions[id].search);
  }

  /**
   * A move forward stops at the first node with no guess. Stepping on from a picked feature makes the guess,
   * and stepping on from none skips it, so that a clicker is never stuck.
   * @param {number} from
   * @param {number} to
   */
  gate(from, to) {
    for (let frame = from; frame < to; frame++) {
      const { node, phase } = this.frames()[frame];
      if (node === null || phase !== "look" || !this.awaits(node)) continue;
      const ready = this.picked !== null && !this.awaitsGrouping(node);
      if (frame !== from || (!ready && to > from + 1)) return frame;
      if (this.picked === null || !ready) this.skip(node);
      else this.record(this.searchAt(node).rivals[this.picked], node);
      return frame + 1;
    }
    return to;
  }

  /**
   * @param {Rival} rival
   * @param {number} id
   */
  record(rival, id) {
    const { at } = this.search.curve;
    const asked = [questionAt(this.context.board, rival, at), rival.curve?.points[at] ?? rival.points];
    const [question, points] = rival.groupings?.[this.grouping ?? 0] ?? /** @type {[string, number]} */ (asked);
    this.add(id, { question, points });
    this.picked = null;
  }

  /** @param {number} id */
  awaitsGrouping(id) {
    return this.grouping === null && Boolean(this.picked !== null && this.searchAt(id).rivals[this.picked].groupings);
  }

  /** @param {number} id */
  skip(id) {
    // In front of a class, nobody has skipped anything: the room has shown its hands.
    if (preferences.presenting) return this.shown.add(id);
    this.add(id, null);
  }

  /**
   * @param {TreeNode} node
   * @param {{curve?: Curve, at: number} | null} moved Where the student has put the line.
   */
  ask(node, moved) {
    const [decision, search] = [this.context.board.decisions[node.id], this.searchAt(node.id)];
    const features = search.rivals.map(({ feature }) => feature);
    const offered = [...features.keys()].filter((at) => features.indexOf(features[at]) === at);
    this.ranking.showOffer(search, offered, this.picked, (rival) => {
      [this.picked, this.grouping] = [rival, null];
      this.context.redraw();
    });
    if (this.picked === null) return this.search.showRows(node, decision);
    const rival = search.rivals[this.picked];
    const at = moved && moved.curve === rival.curve ? moved.at : null;
    // The best grouping's branches would give it away.
    return this.search.showTrial(node, decision, { ...rival, branches: rival.apart ?? rival.branches }, "sides", at);
  }

  /**
   * @param {number} frame
   * @param {boolean} fresh
   */
  show(frame, fresh) {
    const { board, translate, go } = this.context;
    const { node, phase } = this.frames()[frame];
    const scored = [...this.made.values()].map((guess) => guess?.points ?? 0);
    const score = { points: scored.reduce((sum, points) => sum + points, 0), most: FULL_POINTS * scored.length };
    fill(this.switch, translate(scored.length ? "guess_score" : "guess", score));
    set(this.switch, { "aria-pressed": String(this.on) });

    const [guess, asking] = [this.on ? this.made.get(node) : undefined, phase === "look" && this.awaits(node)];
    let text = phase === "end" && scored.length ? translate("guess_total", score) : "";
    if (guess) text = translate(guess.points === FULL_POINTS ? "guess_best" : "guess_other", guess);
    if (guess === null) text = translate("guess_skipped");
    if (this.on && !guess && node !== null && this.shown.has(node))
      text = translate("guess_shown", { question: this.searchAt(node).rivals[0].question });
    if (asking) text = translate(preferences.presenting ? "guess_hands" : "guess_ask");
    const rival = asking && node !== null && this.picked !== null ? this.searchAt(node).rivals[this.picked] : null;
    const feature = rival ? board.rows.columns[rival.feature].name.replace(/\?$/, "") : "";
    if (rival) text = translate(rival.groupings ? "guess_group" : "guess_picked", { feature });
    if (`${text}${this.grouping}${phase}` === this.lastText && !fresh) return;
    this.lastText = `${text}${this.grouping}${phase}`;
    const restart = () => {
      this.made.clear();
      this.keep();
      go(0);
      this.context.redraw();
    };
    // In the frame after Check it would take that button's place, and a second tap would land on it.
    const restarts = !asking && phase !== "search" && scored.length > 0;
    const again = restarts && button("button small", {}, restart, translate("guess_again"));
    const groupings = (rival?.groupings ?? []).map(([label], at) => {
      const choose = () => {
        this.grouping = at;
        this.context.redraw();
      };
      return button("button small", { "aria-pressed": String(at === this.grouping) }, choose, name(label));
    });
    const skip = () => {
      this.picked = null;
      go(frame + 1);
    };
    const ready = rival && !(rival.groupings && this.grouping === null);
    const lock = ready && button("button small primary", {}, () => go(frame + 1), translate("guess_lock"));
    const away = asking && button("button small", {}, skip, translate("guess_skip"));
    fill(this.element, text && el("p", "", `${text} `, ...groupings, lock, away, again));
  }
}

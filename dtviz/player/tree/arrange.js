// Graphviz's layout, stretched to a window. Text keeps its size, so each row shows as much as it has room for.

import { clamp } from "../dom.js";
import { textWidth } from "../text.js";
import { caption } from "./captions.js";
import {
  answerText,
  COUNTS,
  cardHeight,
  cardWidth,
  DATA,
  FULL,
  isSketched,
  LABEL_HEIGHT,
  leavesAnswers,
  QUESTION,
  SMALL_TEXT,
  STREAM,
  shortAnswers,
} from "./card.js";

/**
 * @typedef {object} Wish A node that is in the picture.
 * @property {Spot | null} parent
 * @property {boolean} ghost Whether it has been cut off.
 * @property {number} least The level of detail that it gets however crowded the tree is.
 * @property {number} closer How many times larger than the others it is drawn.
 *
 * @typedef {object} Place In pixels. `x` and `y` are the centre, and `slot` also holds the label above it.
 * @property {number} level
 * @property {number} scale
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} slot
 * @property {boolean} labelled
 * @property {boolean} [amongBare] Whether its row has streams with no label, which could be taken for its label's.
 * @property {number} rise How far above its centre its row starts, and below it the row ends. Streams run straight there.
 * @property {number} drop
 * @property {import("./captions.js").Caption} [caption]
 *
 * @typedef {import("./card.js").Card & Wish & Place} Spot
 */

const MARGIN = 8;
const [FEW_ROWS, FEW_NODES] = [5, 12];
const [CARD_GAP, STREAM_GAP] = [8, 11];
/** By the level of the row above: the room that streams need under it. */
const FALLS = [11, 20, 18, 22, 30];
const [LONGEST_FALL, WIDEST_PITCH, WIDEST_SKETCH] = [96, 250, 196];
/** A tree with room to spare is drawn this much larger, and so is a lone node. */
const [ROOMY, ALONE] = [1.2, 1.5];
/** In a row too crowded for all its questions, only nodes with this share of the rows show theirs. */
const NOTABLE = 0.015;
/** A crowded row leaves the rest of its width to the streams. */
const AIRY = 0.88;

/**
 * Give each spot its place and its level of detail.
 * @param {Spot[]} spots In preorder.
 * @param {number} width
 * @param {number} height
 * @param {number} scale The size of text, with 1 for the usual.
 * @param {number} zoom Streams widen with it, up to a point.
 * @returns {number} How wide a stream of all the rows is.
 */
export function arrange(spots, width, height, scale, zoom) {
  /** @type {Spot[][]} */
  const rows = [];
  for (const spot of spots) {
    rows[spot.node.depth] ??= [];
    rows[spot.node.depth].push(spot);
  }
  const sized = (/** @type {number} */ size) =>
    new Arrangement(rows, width - 2 * MARGIN, height - 2 * MARGIN, size, zoom);
  const roomy = spots.length < 16 ? sized((spots.length > 1 ? ROOMY : ALONE) * scale) : null;
  let chosen = roomy?.levels.every((level) => level === FULL) ? roomy : sized(scale);
  // In a low window, the nodes that were promised detail give some up before a small tree loses its words.
  for (let most = COUNTS; most >= QUESTION && chosen.cramped; most--) {
    for (const spot of spots) spot.least = Math.min(spot.least, most);
    chosen = sized(scale);
  }
  chosen.place();
  return chosen.stream;
}

class Arrangement {
  /**
   * @param {Spot[][]} rows
   * @param {number} width
   * @param {number} height
   * @param {number} scale
   * @param {number} zoom
   */
  constructor(rows, width, height, scale, zoom) {
    this.rows = rows;
    this.width = width;
    this.height = height;
    this.scale = scale;
    this.stream = Math.min(width * 0.17, 104 * scale * Math.min(Math.sqrt(zoom), 3));
    this.stretch();
    /** What each row's nodes show. @type {number[]} */
    this.levels = [];
    for (const [depth, row] of rows.entries()) {
      // A card's question needs the labels of the row below.
      const cards =
        (this.levels[depth - 1] ?? FULL) > QUESTION && this.fits(rows[depth + 1] ?? [], QUESTION, () => true);
      let level = row.every(({ ghost }) => ghost) ? STREAM : cards ? (this.levels[depth - 1] ?? FULL) : QUESTION;
      while (level > QUESTION && !this.fits(row, level, () => true)) level--;
      this.levels.push(level);
    }
    const fitted = this.flatten();
    const mute = rows.some((row, depth) => !this.levels[depth] && row.some(({ ghost }) => !ghost));
    this.cramped = !fitted || (mute && rows.length <= FEW_ROWS);
  }

  /** Spread Graphviz's places over the width. */
  stretch() {
    const all = this.rows.flat();
    const [low, high] = [Math.min, Math.max].map((end) => end(...all.map(({ node }) => node.x)));
    const leaves = all.length - new Set(all.map(({ parent }) => parent)).size + 1;
    const span = Math.min(this.width - Math.min(this.width / leaves, 150), (leaves - 1) * WIDEST_PITCH * this.scale);
    for (const spot of all) spot.x = (this.width - span) / 2 + (span * (spot.node.x - low)) / (high - low || 1);
  }

  /** Take detail away, first from the deepest of the rows that have most. False if the tree stays too tall. */
  flatten() {
    const { levels } = this;
    const needs = levels.map((_, depth) => this.need(depth));
    while (needs.reduce((sum, [fall, tall]) => sum + fall + tall, 0) > this.height) {
      const depth = levels.lastIndexOf(Math.max(...levels));
      if (levels[depth] === STREAM)
        return needs.reduce((sum, [fall, tall]) => sum + tall + (tall ? fall : 2), 0) < this.height;
      levels[depth]--;
      for (const changed of [depth, depth + 1]) if (needs[changed]) needs[changed] = this.need(changed);
    }
    return true;
  }

  /**
   * The room above a row, and its own height.
   * @param {number} depth
   * @returns {Range2}
   */
  need(depth) {
    const [level, above] = [this.levels[depth], this.levels[depth - 1]];
    let [tall, labels] = [0, level > STREAM && above > QUESTION];
    for (const spot of this.rows[depth]) {
      const own = this.levelOf(spot, level);
      tall = Math.max(tall, cardHeight(spot, own) * this.scaleOf(spot));
      labels ||= own > QUESTION || (own > STREAM && leavesAnswers(spot.parent));
    }
    return [depth ? (FALLS[above] + (labels ? LABEL_HEIGHT : 0)) * this.scale : 0, tall];
  }

  /** @param {Spot} spot */
  scaleOf(spot) {
    return Math.max(this.scale, spot.closer);
  }

  /**
   * @param {Spot} spot
   * @param {number} level Its row's.
   */
  levelOf(spot, level) {
    return spot.ghost ? STREAM : Math.max(level, spot.least);
  }

  /**
   * Give a spot the size of a level.
   * @param {Spot} spot
   * @param {number} level
   * @param {boolean} asked Whether its parent's question needs an answer above it.
   */
  size(spot, level, asked) {
    const [scale, { node, parent }] = [this.scaleOf(spot), spot];
    const stream = node.share * this.stream;
    spot.level = level;
    spot.scale = scale;
    const answers = parent !== null && (asked || level > QUESTION || leavesAnswers(parent));
    spot.labelled = answers && level > STREAM && !spot.byAnswer;
    spot.width = level ? Math.max(cardWidth(spot, level) * scale, stream + 14) : stream;
    spot.height = cardHeight(spot, level) * scale;
    const label = spot.labelled ? textWidth(answerText(node), SMALL_TEXT, 600) * scale + 4 : 0;
    spot.slot = level ? Math.max(spot.width, label) + CARD_GAP : Math.max(stream + 2, spot.ghost ? 2 : STREAM_GAP);
  }

  /**
   * Whether a whole row has room at a level, without moving far from where Graphviz put it.
   * @param {Spot[]} row
   * @param {number} level
   * @param {(spot: Spot) => boolean} asked
   */
  fits(row, level, asked) {
    if (row.filter(({ ghost }) => !ghost).length * 40 > this.width) return false;
    for (const spot of row) this.size(spot, this.levelOf(spot, level), asked(spot));
    return this.holds(row, 0.3, level > QUESTION && row.length > 4 ? AIRY : 1);
  }

  /**
   * @param {Spot[]} row
   * @param {number} shift The most that a node may move, as a share of the width.
   * @param {number} full The most of the width that the row may take.
   */
  holds(row, shift, full) {
    if (total(row) > full * this.width) return false;
    return spread(row, this.width).every((x, at) => Math.abs(x - row[at].x) <= Math.max(shift * this.width, 70));
  }

  /**
   * Size a row's nodes. Where not all of them fit, the splits with the most rows keep their questions, and the nodes
   * that wait to be built their answers.
   * @param {Spot[]} row
   * @param {number} level
   */
  fill(row, level) {
    const asked = (/** @type {Spot} */ { parent }) => (parent?.level ?? STREAM) > QUESTION;
    if (level > STREAM && this.fits(row, level, asked)) return;
    // Even the nodes that are asked for give way in the end, all but the current one.
    for (let less = 0; less <= FULL && (!less || crowded(row, this.width)); less++)
      for (const spot of row)
        this.size(spot, Math.max(spot.least - less, spot.closer ? QUESTION : STREAM), asked(spot));
    if (level === STREAM) return;
    const waiting = row.filter(
      ({ level, ghost, face, node }) =>
        !level && !ghost && ["question", "waiting"].includes(face) && node.share >= NOTABLE,
    );
    const answers = shortAnswers(waiting.sort((a, b) => b.node.share - a.node.share).map(({ node }) => node));
    for (const [at, spot] of waiting.entries()) {
      spot.byAnswer = spot.face === "waiting" ? answers[at] : "";
      this.size(spot, QUESTION, asked(spot));
      const few = row.length <= FEW_NODES;
      const holds = () => (spot.byAnswer || few ? this.holds(row, 0.3, 1) : this.holds(row, 0.08, AIRY));
      if (holds()) continue;
      spot.brief = few && spot.face === "question";
      this.size(spot, QUESTION, asked(spot));
      if (holds()) continue;
      spot.brief = false;
      this.size(spot, STREAM, false);
    }
  }

  place() {
    const { rows } = this;
    for (const [depth, row] of rows.entries()) {
      this.fill(row, this.levels[depth]);
      this.widen(row);
    }
    // From the leaves up, so that each node stands over the middle of its children.
    for (const row of rows.toReversed()) {
      /** @type {Map<Spot | null, number>} */
      const firsts = new Map();
      for (const [at, x] of spread(row, this.width).entries()) {
        const { parent } = row[at];
        row[at].x = x + MARGIN;
        if (!firsts.has(parent)) firsts.set(parent, x);
        if (parent) parent.x = (x + (firsts.get(parent) ?? x)) / 2;
      }
    }
    const talls = rows.map((row) => Math.max(...row.map(({ height }) => height)));
    const falls = rows.map((_, depth) => this.need(depth)[0]);
    const labels = rows.map((row) => (row.some(({ labelled }) => labelled) ? LABEL_HEIGHT * this.scale : 0));
    const sum = (/** @type {number[]} */ all) => all.reduce((sum, one) => sum + one, 0);
    const under = caption(rows[rows.length - 1], this.width + 2 * MARGIN, this.height - sum(talls) - sum(falls));
    const height = this.height - under;
    const ease = Math.max(0, height - sum(talls) - sum(labels)) / (sum(falls) - sum(labels) || 1);
    const drops = falls.map((fall, at) => Math.min(LONGEST_FALL * this.scale, labels[at] + (fall - labels[at]) * ease));
    let top = MARGIN + (height - sum(talls) - sum(drops)) * 0.4;
    for (const [depth, row] of rows.entries()) {
      top += drops[depth];
      const amongBare = row.some(({ level, ghost }) => !level && !ghost);
      for (const spot of row) {
        spot.amongBare = amongBare;
        spot.rise = (spot.labelled ? spot.height : talls[depth]) / 2;
        spot.drop = talls[depth] - spot.rise;
        spot.y = top + spot.rise;
      }
      top += talls[depth];
    }
  }

  /**
   * Cards share out the room that is left in their row, in steps, so that they are seldom drawn again.
   * @param {Spot[]} row
   */
  widen(row) {
    const cards = row.filter(({ level }) => level >= COUNTS);
    const spare = (0.8 * (this.width - total(row))) / cards.length;
    for (const spot of cards) {
      const widest = (isSketched(spot, spot.level) ? (spot.level > DATA ? WIDEST_SKETCH : 140) : 112) * spot.scale;
      const more = Math.floor(clamp(widest - spot.width, 0, Math.max(0, spare)) / 12) * 12;
      spot.width += more;
      spot.slot = Math.max(spot.slot, spot.width + CARD_GAP);
    }
  }
}

/** @param {Spot[]} row */
function total(row) {
  return row.reduce((sum, { slot }) => sum + slot, 0);
}

/**
 * Whether a row's cards leave its other nodes less than a pixel or two each.
 * @param {Spot[]} row
 * @param {number} width
 */
function crowded(row, width) {
  return row.reduce((sum, { level, slot }) => sum + (level ? slot : 2), 0) > width;
}

/**
 * The places nearest to a row's own at which no two slots overlap. Neighbours that would are pooled into a block.
 * @param {Spot[]} row
 * @param {number} width
 */
function spread(row, width) {
  const cards = total(row.filter(({ level }) => level));
  const squeeze = clamp((width - cards) / (total(row) - cards || 1), 0, 1);
  /** @type {{sum: number, count: number}[]} */
  const blocks = [];
  let taken = 0;
  const offsets = row.map(({ x, slot, level }) => {
    const own = level ? slot : slot * squeeze;
    const offset = taken + own / 2;
    taken += own;
    const block = { sum: x - offset, count: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.count > block.sum / block.count; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
    return offset;
  });
  const starts = blocks.flatMap(({ sum, count }) => Array(count).fill(clamp(sum / count, 0, width - taken)));
  return offsets.map((offset, at) => offset + starts[at]);
}

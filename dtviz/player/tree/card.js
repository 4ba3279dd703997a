// One node at one level of detail: how much room it needs, and its drawing, which is centred on the node.

import { svg } from "../dom.js";
import { largest } from "../panels/bars.js";
import { counted, fit, fitApart, grouped, textWidth } from "../text.js";
import { sketchAxis, sketchShapes } from "./sketch.js";

/** The levels of detail. At the lowest a node is only a bend in its stream, or its class's marker. */
export const [STREAM, QUESTION, COUNTS, DATA, FULL] = [0, 1, 2, 3, 4];
export const SMALL_TEXT = 13;
export const LABEL_HEIGHT = 18;
const [TITLE_TEXT, PILL_TEXT] = [14, 13];
const PADDING = 8;
/** Names are cut short rather than make a node wider than this. */
const WIDEST = 190;
/** By level. */
const HEIGHTS = { sketched: [0, 22, 42, 58, 106], plain: [0, 22, 42, 58, 62] };
const SKETCH_WIDTHS = [0, 0, 0, 92, 150];

/**
 * @typedef {object} Card
 * @property {TreeNode} node
 * @property {NodeFace} face
 * @property {Context} context
 * @property {boolean} [alone] Whether it has no labelled branches.
 * @property {boolean} [brief] Whether its pill has room only for the question, and leaves the answers to its branches.
 * @property {string} [byAnswer] Its branch's answer, if that stands in it for want of room above.
 */

/**
 * @param {Card} card
 * @param {number} level
 */
export function isSketched({ node, face }, level) {
  return level >= DATA && face === "question" && node.sketch !== null;
}

/**
 * @param {Card} card
 * @param {number} level
 */
export function cardHeight(card, level) {
  return HEIGHTS[isSketched(card, level) ? "sketched" : "plain"][level];
}

/**
 * The least width at which its numbers are whole.
 * @param {Card} card
 * @param {number} level
 */
export function cardWidth(card, level) {
  if (level === STREAM) return 0;
  if (level === QUESTION) return textWidth(pillText(card), PILL_TEXT, 600) + (markOf(card) ? 14 : 0) + 2 * PADDING;
  const title = Math.min(card.alone ? 1.5 * WIDEST : WIDEST, textWidth(titleOf(card), TITLE_TEXT, 700));
  const lines = smallLines(card, level).map((line) => textWidth(line.map(({ text }) => text).join(""), SMALL_TEXT));
  return Math.max(title, ...lines, isSketched(card, level) ? SKETCH_WIDTHS[level] - 2 * PADDING : 40) + 2 * PADDING;
}

/**
 * Whether even a split's pill leaves it to its branches to name the answers.
 * @param {Card | null} card
 */
export function leavesAnswers(card) {
  return card !== null && (card.brief || card.node.children.length > 2);
}

/** @param {TreeNode} node */
export function answerText({ answer }) {
  return fit(answer, WIDEST - 30, SMALL_TEXT, 600);
}

/**
 * The answers of some nodes, short enough to stand in them.
 * @param {TreeNode[]} nodes
 */
export function shortAnswers(nodes) {
  return fitApart(
    nodes.map(({ answer }) => answer),
    WIDEST / 3.4,
    PILL_TEXT,
  );
}

/** @param {Card} card */
function titleOf({ node, face, context, alone }) {
  return face === "question"
    ? alone
      ? node.condition
      : node.question
    : face === "prediction"
      ? grouped(node.prediction, context.board)
      : context.translate(face);
}

/** @param {Card} card */
function markOf({ node, face, context }) {
  return face === "prediction" ? context.board.classes?.[node.predicts] : undefined;
}

/**
 * A condition's name is cut short, and never its number or the line between its two groups.
 * @param {Card} card
 */
function pillText(card) {
  if (card.byAnswer) return card.byAnswer;
  if (card.face !== "question") return fit(titleOf(card), WIDEST / 2, PILL_TEXT, 600);
  if (card.brief) return fit(card.node.question, WIDEST / 1.7, PILL_TEXT, 600);
  const [, feature, ...sides] = card.node.condition.match(/^(.*?): (.*) \| (.*)$/s) ?? [];
  if (feature && textWidth(card.node.condition, PILL_TEXT, 600) > WIDEST) {
    const lists = [false, ...(card.node.split?.groups ?? []).map((group) => group.length > 1)];
    const [own, left, right] = [feature, ...sides].map((part, at) =>
      fit(part, WIDEST / 2.8, PILL_TEXT, 600, lists[at]),
    );
    return `${own}: ${left} | ${right}`;
  }
  const [, name, rest = ""] = /** @type {string[]} */ (
    card.node.condition.match(/^(.*?)((?: [≤<=]|:) [^≤<=]{1,24})?$/s)
  );
  return fit(name, rest ? WIDEST - 70 : WIDEST, PILL_TEXT, 600) + rest;
}

/**
 * The lines under the title, each in parts.
 * @param {Card} card
 * @param {number} level
 * @returns {{text: string, colour?: string}[][]}
 */
function smallLines(card, level) {
  const { node } = card;
  const { board } = card.context;
  if (isSketched(card, level)) {
    const impurity = board.classes ? node.impurity : `ŷ ${node.prediction}`;
    return level === FULL ? [[{ text: `${node.size} · ${impurity}` }]] : [];
  }
  const { listed, more } = largest(node.counts ?? [], 3);
  const present = listed.filter(([, count]) => count);
  const counts = present.flatMap(([at, count], place) => [
    { text: `${place ? "\u2002" : ""}${board.classes?.[at].glyph}\u2009`, colour: board.classes?.[at].colour },
    { text: counted(board, count) + (more && place === present.length - 1 ? " …" : "") },
  ]);
  const first = counts.length
    ? counts
    : [{ text: node.counts || card.face === "prediction" ? node.size : node.summary }];
  const impurity = grouped(level === FULL ? node.impurity : node.impurity.split(" · ")[0]);
  return level >= DATA ? [first, [{ text: impurity }]] : [first];
}

/**
 * @param {Card} card
 * @param {number} level
 * @param {number} width
 */
export function cardShapes(card, level, width) {
  const { node, face, context } = card;
  const height = cardHeight(card, level);
  const [top, inner] = [-height / 2, width - 2 * PADDING];
  const rx = level === QUESTION && face === "question" ? height / 2 : level === QUESTION ? 6 : 9;
  const box = svg("rect", "box", { x: -width / 2, y: top, width, height, rx });
  const whole = svg("title", "", [titleOf(card), node.answer, node.size, node.impurity].filter(Boolean).join("\n"));
  if (level === QUESTION) {
    const mark = markOf(card);
    const glyph = mark && svg("tspan", "", { fill: mark.colour }, `${mark.glyph}\u2009`);
    return [whole, box, svg("text", "pill-text", { y: 4.5 }, glyph, pillText(card))];
  }
  const title = svg("text", "node-title", { y: top + 17 }, fit(titleOf(card), inner + 1, TITLE_TEXT, 700));
  const sketch = isSketched(card, level) && node.sketch;
  const lines = smallLines(card, level).map((parts, at) => {
    const y = sketch ? -top - 7 : top + 34 + at * (level === FULL ? 19 : 17);
    const spans = parts.map(({ text, colour }) => (colour ? svg("tspan", "", { fill: colour }, text) : text));
    return svg("text", at || sketch ? "node-impurity" : "node-counts", { y }, ...spans);
  });
  if (!sketch) return [whole, box, title, ...lines];
  const area = { left: -inner / 2, top: top + 23, width: inner, height: level === FULL ? 46 : 30 };
  const axis = level === FULL ? sketchAxis(sketch, area) : [];
  return [whole, box, title, ...sketchShapes(context.board, sketch, area), ...axis, ...lines];
}

// Drawing one node and the labelled edge that leads to it.

import { fill, set, svg } from "../dom.js";
import { barShapes, largest } from "../panels/bars.js";
import { fit, print, textWidth } from "../text.js";

export const SMALL_TEXT = 14;
export const LABEL_HEIGHT = 26;
const TITLE_TEXT = 16;
const FAR_TEXT = 27;
const PADDING = 10;

/**
 * Fill a node's group, which is centred on the node.
 * @param {Context} context
 * @param {SVGGElement} group
 * @param {TreeNode} node
 * @param {NodeFace} face
 */
export function drawBox({ board, translate }, group, node, face) {
  const { width, height } = board.tree;
  const [left, top, inner] = [-width / 2, -height / 2, width - 2 * PADDING];
  const whole = face === "question" ? node.question : face === "prediction" ? node.prediction : translate(face);
  const title = fit(whole, inner + 8, TITLE_TEXT, 700);
  const counts = node.counts?.map((count, at) => `${board.classes?.[at].name}: ${print(board, count)}`) ?? [
    node.summary,
  ];
  const transform = `translate(${left + PADDING} ${top + 28}) scale(${inner} 12)`;
  set(group, { "data-face": face, style: `--own: ${node.colour}` });
  fill(
    group,
    svg("title", "", [whole, node.answer, ...counts, node.impurity].filter(Boolean).join("\n")),
    node.parent !== null && label(node.answer, top, width),
    svg("rect", "box", { x: left, y: top, width, height, rx: 11 }),
    // A leaf's marker stands in for its class when the camera is too far for names.
    face === "prediction" && node.counts && svg("text", "glyph leaf-glyph", board.classes?.[node.predicts].glyph),
    svg("text", "node-title", { y: top + 21, style: farSize(title, inner + 10, 700) }, title),
    svg("g", "node-bar", svg("g", "", { transform }, ...barShapes(board, node))),
    node.counts ? countLine(board, node.counts, top + 57) : smallLine(node.summary, "node-counts", top + 57, inner),
    smallLine(node.impurity, "node-impurity", top + 74, inner),
  );
}

/**
 * When the camera is far, the small lines go and the rest grows as far as its box allows.
 * @param {string} text
 * @param {number} room
 * @param {number} weight
 */
function farSize(text, room, weight) {
  return `--far: ${Math.min(FAR_TEXT, (FAR_TEXT * room) / textWidth(text, FAR_TEXT, weight)).toFixed(1)}px`;
}

/**
 * @param {string} answer
 * @param {number} top
 * @param {number} room
 */
function label(answer, top, room) {
  const text = fit(answer, room - 4, SMALL_TEXT + 1, 500);
  return svg(
    "text",
    "answer",
    { y: top - 8, style: farSize(text, Math.min(room, 1.5 * textWidth(text, SMALL_TEXT + 1, 500)), 500) },
    text,
  );
}

/**
 * A line that is squeezed, never cut, if it is too long: every digit in it matters.
 * @param {string} text
 * @param {string} classes
 * @param {number} y
 * @param {number} room
 */
function smallLine(text, classes, y, room) {
  return svg("text", `small ${classes}`, { y, ...squeeze(text, room + 10) }, text);
}

/**
 * @param {string} text
 * @param {number} room
 */
function squeeze(text, room) {
  return textWidth(text, SMALL_TEXT) > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
}

/**
 * @param {Board} board
 * @param {number[]} counts
 * @param {number} y
 */
function countLine(board, counts, y) {
  const { classes, tree } = board;
  const { listed, more } = largest(counts, 3);
  const parts = listed.flatMap(([at, count], position) => [
    svg("tspan", "glyph", { fill: classes?.[at].colour }, `${position ? "\u2002" : ""}${classes?.[at].glyph}\u2009`),
    print(board, count),
  ]);
  const line = svg("text", "small node-counts", { y }, ...parts, more && " …");
  set(line, squeeze(line.textContent ?? "", tree.width - PADDING));
  return line;
}

/**
 * The line from a parent's box to the label above its child, which stands at `x`.
 * @param {TreePicture} tree
 * @param {TreeNode} parent
 * @param {TreeNode} child
 * @param {number} [x]
 */
export function edgePath({ width, height }, parent, child, x = child.x) {
  const share = (parent.children.indexOf(child.id) + 0.5) / parent.children.length - 0.5;
  const [startX, startY] = [parent.x + share * width * 0.6, parent.y + height / 2];
  const endY = child.y - height / 2 - LABEL_HEIGHT + 2;
  const middle = (startY + endY) / 2;
  const bend =
    Math.abs(x - startX) < 2.5 * child.edge ? 0 : Math.sign(x - startX) * Math.min(40, Math.abs(x - startX) / 2);
  return `M${startX} ${startY - 4}Q${startX} ${middle} ${startX + bend} ${middle}H${x - bend}Q${x} ${middle} ${x} ${endY}`;
}

// The tree panel. The tree is always whole, until the viewer zooms in on a part.

import { clamp, el, fill, iconButton, set, svg } from "../dom.js";
import { legend, ramp } from "../panels/bars.js";
import { Panel } from "../panels/panel.js";
import { textWidth } from "../text.js";
import { arrange } from "./arrange.js";
import { Camera } from "./camera.js";
import { cardHeight, cardShapes, cardWidth, DATA, FULL, QUESTION, SMALL_TEXT, STREAM } from "./card.js";
import { Drawing } from "./drawing.js";
import { NodeRows } from "./rows.js";

/**
 * @typedef {object} TreeScene What the tree looks like in one frame.
 * @property {(node: TreeNode) => [NodeState, NodeFace]} look
 * @property {TreeNode | null} focus The current node, which can always be read.
 * @property {boolean} [close] Whether the focus and its children show their numbers, however large the tree is.
 * @property {(node: TreeNode) => boolean} [highlight] Whether the stream into a node is the current thing.
 * @property {boolean} [trail] Whether those streams are one row's way.
 */

const USUAL_TEXT = 15;
const PROJECTED_PIXELS = 16.1;
/** How near to a node with no card a pointer must be. */
const REACH = 14;
/** With more nodes tied than this, only the first is sure to show its question. */
const MAX_POINTED_OUT = 4;
/** Down to here, a row's way has room for all its questions. */
const MAX_NAMED_DEPTH = 6;
/** The room that a node has at the closest zoom. */
const CLOSEST = { width: 250, height: 190 };

/**
 * How a node looks once it is decided.
 * @param {unknown} splits
 * @returns {[NodeState, NodeFace]}
 */
export function nodeLook(splits, active = false) {
  return [active ? "active" : splits ? "split" : "leaf", splits ? "question" : "prediction"];
}

export class TreeView extends Panel {
  /**
   * @param {Context} context
   * @param {import("./model.js").TreeModel} model
   * @param {(node: TreeNode) => void} [visit] Goes to a node's own step.
   */
  constructor(context, model, visit) {
    const { board, translate } = context;
    super(context, "tree", translate("tree"));
    this.model = model;
    this.visit = visit;
    /** Takes a click for itself, and returns whether it did. @type {(node: TreeNode) => boolean} */
    this.pick = () => false;
    this.drawing = new Drawing(context, model.nodes);
    const changed = model.nodes === board.tree.nodes ? (board.page?.edit?.changed ?? []) : [];
    for (const node of model.nodes)
      if (changed.includes(node.path)) set(this.drawing.partOf(node).group, { "data-changed": true });
    this.lens = svg("g", "node lens", { "aria-hidden": "true" });
    const canvas = svg(
      "svg",
      "canvas",
      { role: "img", "aria-label": translate("tree") },
      this.drawing.element,
      this.lens,
    );
    this.window = el("div", "window", canvas);
    this.camera = new Camera(this.window, () => this.place(false));
    this.rows = new NodeRows(context, model, model.nodes === board.tree.nodes);
    /** @type {TreeScene | null} */
    this.scene = null;
    /** @type {import("./streams.js").Drawn[]} */
    this.spots = [];
    /** @type {unknown} */
    this.hovered = null;
    this.frame = -1;
    this.looks = this.arranged = "";
    this.hint = el("span", "tree-hint", { hidden: true }, translate("left_is_yes"));
    const zoom = (/** @type {"minus" | "plus" | "fit"} */ shape, /** @type {string} */ key, /** @type {number} */ by) =>
      iconButton(shape, translate(key), () => this.camera.zoom(by));
    const zooms = [zoom("minus", "zoom_out", 1 / 1.6), zoom("plus", "zoom_in", 1.6), zoom("fit", "fit", 0)];
    fill(this.tools, board.classes ? legend(board) : ramp(board));
    this.handles.prepend(...zooms);
    fill(this.body, this.window, this.hint, this.rows.element);
    context.watch(this.window);
    this.window.addEventListener("click", (event) => this.onClick(event));
    this.window.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.hover(this.at(event)));
    this.window.addEventListener("pointerleave", () => this.hover());
  }

  /**
   * @param {number} frame
   * @param {TreeScene} scene
   */
  show(frame, scene) {
    const stepped = frame !== this.frame;
    if (stepped) this.rows.close();
    this.frame = frame;
    this.scene = scene;
    this.looks = this.model.nodes
      .map((node) => this.drawing.mark(node, ...scene.look(node), scene.highlight?.(node)))
      .join("");
    // Measuring lays the page out, so let the other panels change first.
    queueMicrotask(() => this.camera.measure() && this.place(stepped));
  }

  /** @param {boolean} stepped Whether another frame has come, so that the tree glides and the camera follows. */
  place(stepped) {
    const { camera, scene, drawing } = this;
    if (!scene) return;
    const scale = parseFloat(getComputedStyle(this.window).fontSize) / USUAL_TEXT;
    const closer = this.context.root.hasAttribute("data-presenting") ? PROJECTED_PIXELS / SMALL_TEXT : 1;
    const { width, height } = camera.sheet;
    const key = [this.looks, scene.focus?.id, scene.close, width, height, scale, closer].join();
    if (key !== this.arranged) {
      this.arranged = key;
      this.spots = this.wishes(scene, closer);
      const depth = Math.max(0, ...this.spots.map(({ node }) => node.depth));
      camera.largest = {
        width: (CLOSEST.width * scale * (this.spots.length + 1)) / 2,
        height: CLOSEST.height * scale * (depth + 1),
      };
      drawing.whole = this.spots.length
        ? arrange(this.spots, camera.sheet.width, camera.sheet.height, Math.max(scale, 1), camera.factor)
        : 0;
      const bare = this.spots.some(
        ({ level, face, node }) => level === QUESTION && face === "question" && node.children.length === 2,
      );
      const [{ x = 0, width: taken = 0 } = {}] = this.spots;
      const room = Math.max(x, camera.width - x) - taken / 2 > textWidth(this.hint.textContent ?? "", 12) + 20;
      // A brief question's left branch may well be its “no”.
      const holds = !this.spots.some(({ brief }) => brief);
      set(this.hint, {
        hidden: !bare || !holds || !room || camera.factor > 1,
        "data-right": x < camera.width / 2 - 40,
      });
    }
    const focus = stepped && this.spots.find(({ node }) => node === scene.focus);
    camera.centre(focus ? focus.x : camera.left + camera.width / 2, focus ? focus.y : camera.top + camera.height / 2);
    set(this.window, { "data-drags": camera.factor > 1 });
    this.hover();
    drawing.show(this.spots, camera, Boolean(scene.trail), stepped);
  }

  /**
   * @param {TreeScene} scene
   * @param {number} closer
   */
  wishes({ focus, close, trail }, closer) {
    /** @type {Map<number | null, import("./streams.js").Drawn>} */
    const spots = new Map();
    const few = [...this.drawing.parts.values()].filter(({ state }) => state === "active").length <= MAX_POINTED_OUT;
    const namesTrail = trail && (focus?.depth ?? 0) <= MAX_NAMED_DEPTH;
    for (const { node, state, face, highlight, now } of this.drawing.parts.values()) {
      if (state === "hidden") continue;
      const [ghost, current] = [state === "pruned", node === focus];
      const near = close && !ghost && node.parent === focus?.id ? (face === "question" ? QUESTION : DATA) : STREAM;
      const named = (state === "active" && few) || (namesTrail && highlight && !ghost && !near);
      spots.set(node.id, {
        context: this.context,
        node,
        face,
        now,
        highlight,
        ghost,
        parent: spots.get(node.parent) ?? null,
        least: current && !ghost ? (close ? DATA : QUESTION) : named ? QUESTION : near,
        closer: current && !ghost ? closer : 0,
        level: STREAM,
        scale: 1,
        x: 0,
        y: 0,
        width: 0,
        height: 0,
        slot: 0,
        rise: 0,
        drop: 0,
        labelled: false,
      });
    }
    return [...spots.values()];
  }

  /**
   * The node under a pointer.
   * @param {MouseEvent} event
   */
  at({ clientX, clientY }) {
    const { left, top } = this.window.getBoundingClientRect();
    const [across, down] = [clientX - left + this.camera.left, clientY - top + this.camera.top];
    const away = (/** @type {import("./arrange.js").Spot} */ { x, y, width, height }) =>
      Math.hypot(Math.max(0, Math.abs(across - x) - width / 2), Math.max(0, Math.abs(down - y) - height / 2));
    return this.spots.filter((spot) => away(spot) < (spot.level ? 1 : REACH)).sort((a, b) => away(a) - away(b))[0];
  }

  /**
   * Show a node in full over its own place.
   * @param {import("./arrange.js").Spot} [spot]
   */
  hover(spot) {
    if (spot === this.hovered) return;
    this.hovered = spot;
    set(this.window, { "data-pointing": Boolean(spot) });
    if (!spot || spot.level === FULL || !this.rows.element.hidden) return fill(this.lens);
    const [{ camera }, card] = [this, { ...spot, alone: true }];
    const [width, { scale }] = [cardWidth(card, FULL) + 24, spot];
    const [across, down] = [(width * scale) / 2 + 3, (cardHeight(spot, FULL) * scale) / 2 + 3];
    const [x, y] = [
      clamp(spot.x - camera.left, across, camera.width - across),
      clamp(spot.y - camera.top, down, camera.height - down),
    ];
    set(this.lens, {
      transform: `translate(${x} ${y}) scale(${scale})`,
      "data-face": spot.face,
      style: `--own: ${spot.node.colour}`,
    });
    fill(this.lens, ...cardShapes(card, FULL, width));
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    if (this.camera.dragged) return;
    const [spot, { visit, camera }] = [this.at(event), this];
    this.hover();
    if (!spot || this.pick(spot.node)) return this.rows.close();
    this.rows.open(spot.node, spot.y - camera.top > camera.height / 2, visit && (() => visit(spot.node)));
  }
}

// The tree panel: nodes revealed in place, a camera that follows the action, and an overview of where it is.

import { clamp, el, fill, iconButton, set, svg } from "../dom.js";
import { legend } from "../panels/bars.js";
import { Panel } from "../panels/panel.js";
import { drawBox, edgePath, LABEL_HEIGHT, SMALL_TEXT } from "./box.js";
import { Camera } from "./camera.js";

/**
 * @typedef {object} TreeScene What the tree looks like in one frame.
 * @property {(node: TreeNode) => [NodeState, NodeFace]} look
 * @property {TreeNode | null} focus The node to follow when the tree is too big to read.
 * @property {(node: TreeNode) => boolean} [highlight] Whether the edge into a node is the current thing.
 * @property {(node: TreeNode) => boolean} [framed] Which nodes the camera frames; by default, those not hidden.
 * @property {number} [farthest] Frame the whole tree down to this scale, though its small text is dropped.
 */

const READABLE_PIXELS = 13;
const PROJECTED_PIXELS = 16.1;
const FAR_SCALE = 0.72;
/** Below this no text can be read, so the tree shows only its shape and its colours. */
const TINY_SCALE = 0.3;
/** A tree of up to this many nodes is shown whole, on a phone only while its titles can be read. */
const FEW_NODES = 15;
const PHONE_WIDTH = 860;
const TITLE_SCALE = 0.42;
const MARGIN = 10;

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
   * @param {(node: TreeNode) => void} [choose] Called with a node that was clicked.
   * @param {TreePicture} [picture]
   */
  constructor(context, model, choose, picture = context.board.tree) {
    const { board, translate } = context;
    super(context, "tree", translate("tree"));
    this.model = model;
    this.picture = picture;
    this.drawing = { ...context, board: { ...board, tree: picture } };
    this.parts = new Map(model.nodes.map((node) => [node.id, this.createParts(node)]));
    const all = [...this.parts.values()];
    this.standIns = svg("g", "stand-ins", { "aria-hidden": "true" });
    this.world = svg("g", "world", ...all.map(({ edge }) => edge), ...all.map(({ box }) => box), this.standIns);
    this.overview = svg("svg", "overview", { "aria-hidden": "true", preserveAspectRatio: "none" });
    this.window = el(
      "div",
      "window",
      { "data-drags": true },
      svg("svg", "canvas", { role: "img", "aria-label": translate("tree") }, this.world),
    );
    this.camera = new Camera(this.window, (byHand) => this.onMove(byHand));
    this.whole = false;
    this.aimedFor = "";
    /** @type {TreeNode[]} */
    this.framed = [];
    /** @type {TreeNode | null} */
    this.focus = null;
    this.wholeButton = iconButton("fit", translate("fit"), () => this.toggleWhole());
    const zoom = (/** @type {number} */ factor) => () => this.camera.zoom(factor);
    fill(
      this.tools,
      legend(board),
      iconButton("minus", translate("zoom_out"), zoom(1 / 1.4)),
      iconButton("plus", translate("zoom_in"), zoom(1.4)),
      this.wholeButton,
    );
    fill(this.body, this.window, this.overview);
    context.watch(this.window);
    set(this.window, { "data-clickable": Boolean(choose) });
    this.window.addEventListener("click", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("[data-id]")?.getAttribute("data-id");
      if (id && !this.camera.dragged) choose?.(model.node(Number(id)));
    });
  }

  /** @param {TreeNode} node */
  createParts(node) {
    const d = node.parent === null ? null : edgePath(this.picture, this.model.node(node.parent), node);
    return {
      box: svg("g", "node hidden", {
        "data-node": node.id,
        "data-id": node.id,
        "data-state": "hidden",
        transform: `translate(${node.x} ${node.y})`,
      }),
      edge: svg("path", "edge hidden", { d, "stroke-width": node.edge }),
      look: "",
    };
  }

  toggleWhole() {
    this.whole = !this.whole;
    const label = this.context.translate(this.whole ? "follow" : "fit");
    set(this.wholeButton, { "aria-pressed": String(this.whole), title: label, "aria-label": label });
    this.context.redraw();
  }

  /**
   * @param {number} frame
   * @param {TreeScene} scene
   */
  show(frame, { look, focus, highlight, framed, farthest }) {
    this.focus = focus;
    this.framed = [];
    for (const node of this.model.nodes) {
      const parts = this.partsOf(node);
      const [state, face] = look(node);
      const classes = `dtviz-${state}${highlight?.(node) ? " dtviz-highlight" : ""}`;
      if (framed ? framed(node) : state !== "hidden") this.framed.push(node);
      if (parts.look === classes + face) continue;
      parts.look = classes + face;
      set(parts.box, { class: `dtviz-node ${classes}`, "data-state": state });
      set(parts.edge, { class: `dtviz-edge ${classes}` });
      if (state === "hidden") fill(parts.box);
      else drawBox(this.drawing, parts.box, node, face);
    }
    if (!this.camera.measure()) return;
    // A redraw of the same frame leaves the camera where the user put it.
    const presenting = this.context.root.hasAttribute("data-presenting");
    const aimedFor = [frame, this.camera.width, this.camera.height, this.whole, presenting].join();
    if (aimedFor !== this.aimedFor) this.aim(presenting, farthest);
    this.aimedFor = aimedFor;
  }

  /** @param {TreeNode} node */
  partsOf(node) {
    return /** @type {ReturnType<TreeView["createParts"]>} */ (this.parts.get(node.id));
  }

  /** @param {TreeNode[]} nodes */
  bounds(nodes) {
    const [across, down] = [this.picture.width / 2 + MARGIN, this.picture.height / 2 + MARGIN / 2];
    return {
      left: Math.min(...nodes.map(({ x }) => x)) - across,
      right: Math.max(...nodes.map(({ x }) => x)) + across,
      top: Math.min(...nodes.map(({ y, parent }) => y - (parent === null ? 0 : LABEL_HEIGHT))) - down,
      bottom: Math.max(...nodes.map(({ y }) => y)) + down,
    };
  }

  /**
   * @param {boolean} presenting
   * @param {number | undefined} farthest
   */
  aim(presenting, farthest) {
    const { camera, focus } = this;
    const world = this.bounds(this.framed);
    const readable = (presenting ? PROJECTED_PIXELS : READABLE_PIXELS) / SMALL_TEXT;
    const few = this.model.nodes.length <= FEW_NODES;
    let smallest = presenting ? readable : (farthest ?? readable);
    if (few) smallest = innerWidth < PHONE_WIDTH ? TITLE_SCALE : 0;
    if (!focus || this.whole || camera.fitting(world) >= smallest)
      return camera.aim(world, world, camera.fitting(world));
    const children = this.model.children(focus).filter((child) => this.framed.includes(child));
    const family = this.bounds([focus, ...children]);
    // On a phone, three branches side by side matter more than their small print.
    const abreast = camera.width / (children.length * (this.picture.width + MARGIN) + MARGIN);
    const scale = abreast < readable && abreast > 0.5 && !presenting ? abreast : readable;
    const withParent =
      focus.parent === null ? family : this.bounds([focus, ...children, this.model.node(focus.parent)]);
    const alone = { ...this.bounds([focus]), bottom: family.bottom };
    const target = [withParent, family, alone].find((box) => camera.fitting(box) >= scale) ?? this.bounds([focus]);
    camera.aim(target, world, scale);
    if (abreast >= scale) this.dock(focus, children);
  }

  /**
   * In a wide tree a node's children can be far off to the side. Show copies of them at the window's edge.
   * @param {TreeNode} parent
   * @param {TreeNode[]} children
   */
  dock(parent, children) {
    const { left, right } = this.camera.view;
    const pitch = this.picture.width + MARGIN;
    let earliest = left + (pitch + MARGIN) / 2;
    children.forEach((child, at) => {
      const x = clamp(child.x, earliest, right - (pitch + MARGIN) / 2 - (children.length - 1 - at) * pitch);
      earliest = x + pitch;
      if (Math.abs(x - child.x) < MARGIN) return;
      const { box, edge } = this.partsOf(child);
      const [boxCopy, edgeCopy] = [box, edge].map((part) => /** @type {SVGElement} */ (part.cloneNode(true)));
      set(boxCopy, { "data-node": null, "data-state": null, transform: `translate(${x} ${child.y})` });
      set(edgeCopy, { d: edgePath(this.picture, parent, child, x) });
      const side = Math.sign(child.x - x);
      const corner = { x: side * (this.picture.width / 2 - 9), y: 21 - this.picture.height / 2 };
      boxCopy.append(svg("text", "far-off", corner, side < 0 ? "‹" : "›"));
      for (const part of [box, edge]) set(part, { "data-docked": true });
      this.standIns.append(edgeCopy, boxCopy);
    });
  }

  /** @param {boolean} byHand */
  onMove(byHand) {
    const { camera, picture } = this;
    fill(this.standIns);
    for (const part of this.world.querySelectorAll("[data-docked]")) part.removeAttribute("data-docked");
    set(this.world, {
      "data-glides": !byHand && this.aimedFor !== "",
      "data-far": camera.scale < FAR_SCALE,
      "data-tiny": camera.scale < TINY_SCALE,
    });
    this.world.style.transform = camera.transform;
    const [world, view] = [this.bounds(this.framed), camera.view];
    const seesAll =
      view.left <= world.left + MARGIN &&
      view.right >= world.right - MARGIN &&
      view.top <= world.top + MARGIN &&
      view.bottom >= world.bottom - MARGIN;
    const outline = (/** @type {TreeNode} */ { x, y }) =>
      `M${x - picture.width / 2} ${y - picture.height / 2}h${picture.width}v${picture.height}h${-picture.width}z`;
    const [left, top] = [Math.min(world.left, view.left), Math.min(world.top, view.top)];
    const [right, bottom] = [Math.max(world.right, view.right), Math.max(world.bottom, view.bottom)];
    set(this.overview, { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "data-needless": seesAll });
    fill(
      this.overview,
      svg("rect", "overview-view", {
        x: view.left,
        y: view.top,
        width: view.right - view.left,
        height: view.bottom - view.top,
      }),
      svg("path", "overview-nodes", { d: this.framed.map(outline).join("") }),
      this.focus && svg("path", "overview-focus", { d: outline(this.focus) }),
    );
  }
}

// The tree's elements, and their glide from one arrangement to the next. A card is drawn only when it changes.

import { clamp, fill, patch, set, svg } from "../dom.js";
import { textWidth } from "../text.js";
import { captionShapes } from "./captions.js";
import { answerText, cardShapes, SMALL_TEXT } from "./card.js";
import { Streams } from "./streams.js";

/** @typedef {import("./streams.js").Drawn} Drawn */

const GLIDE_MILLISECONDS = 350;
/** A larger tree changes at once: its glide could not keep up with the screen. */
const MAX_GLIDING = 130;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Drawing {
  /**
   * @param {Context} context
   * @param {TreeNode[]} nodes
   */
  constructor({ board }, nodes) {
    this.streams = new Streams(board);
    this.parts = new Map(nodes.map((node) => [node.id, createPart(node)]));
    this.element = svg("g", "world", this.streams.element, ...[...this.parts.values()].map(({ group }) => group));
    /** The width of a stream of all the rows. */
    this.whole = 0;
    /** @type {Drawn[]} */
    this.spots = [];
    this.glide = 0;
  }

  /** @param {TreeNode} node */
  partOf({ id }) {
    return /** @type {ReturnType<typeof createPart>} */ (this.parts.get(id));
  }

  /**
   * Give a node its look, and return that as a few letters.
   * @param {TreeNode} node
   * @param {NodeState} state
   * @param {NodeFace} face
   */
  mark(node, state, face, highlight = false) {
    const part = this.partOf(node);
    if (part.state !== state || part.face !== face || part.highlight !== highlight) {
      Object.assign(part, { state, face, highlight });
      set(part.group, { "data-state": state, "data-face": face, "data-highlight": highlight });
      if (state === "hidden") erase(part);
      if (state === "hidden") part.placed = false;
    }
    return state[0] + face[0] + Number(highlight);
  }

  /**
   * @param {Drawn[]} spots
   * @param {import("./camera.js").Camera} camera
   * @param {boolean} trail
   * @param {boolean} stepped
   */
  show(spots, camera, trail, stepped) {
    set(this.element, { transform: `translate(${-camera.left} ${-camera.top})` });
    const inView = (/** @type {Drawn} */ { x, y, slot, height }) =>
      Math.abs(x - camera.left - camera.width / 2) < (camera.width + slot) / 2 &&
      Math.abs(y - camera.top - camera.height / 2) < camera.height / 2 + height;
    for (const spot of spots) {
      if ((spot.level || spot.caption) && inView(spot)) this.card(spot);
      else erase(this.partOf(spot.node));
    }
    if (spots === this.spots) return this.move();
    // A change of size in the middle of a glide only gives it a new end.
    const glides = (stepped || this.glide) && this.spots.length && spots.length <= MAX_GLIDING && !stillness.matches;
    this.spots = spots;
    const starts = spots.map((spot) => {
      const part = this.partOf(spot.node);
      const start = part.placed ? { ...spot.now } : { x: spot.x, y: spot.y, flow: spot.parent ? 0 : 1 };
      part.placed = true;
      return start;
    });
    const began = performance.now();
    const step = (/** @type {number} */ time) => {
      // The frame in which it begins is drawn already.
      if (time < began) {
        this.glide = requestAnimationFrame(step);
        return;
      }
      const done = glides ? 1 - (1 - clamp((time - began) / GLIDE_MILLISECONDS, 0, 1)) ** 3 : 1;
      const mix = (/** @type {number} */ from, /** @type {number} */ to) => (done < 1 ? from + (to - from) * done : to);
      for (const [at, { now, x, y, ghost }] of spots.entries()) {
        now.x = mix(starts[at].x, x);
        now.y = mix(starts[at].y, y);
        now.flow = mix(starts[at].flow, ghost ? 0 : 1);
      }
      this.streams.draw(spots, this.whole, trail);
      this.move();
      this.glide = done < 1 ? requestAnimationFrame(step) : 0;
    };
    cancelAnimationFrame(this.glide);
    step(began);
  }

  /** Put each card where its node is just now. It fades in as its rows arrive. */
  move() {
    for (const { node, now, scale } of this.spots) {
      const part = this.partOf(node);
      if (!part.drawn) continue;
      const transform = `translate(${now.x.toFixed(1)} ${now.y.toFixed(1)}) scale(${scale})`;
      if (transform + now.flow !== part.moved) set(part.group, { transform, opacity: now.flow < 1 && now.flow ** 2 });
      part.moved = transform + now.flow;
    }
  }

  /** @param {Drawn} spot */
  card(spot) {
    const { node, face, level, scale, caption } = spot;
    const [part, width] = [this.partOf(node), Math.round(spot.width / scale)];
    const key = [face, level, width, spot.brief, ...Object.values(caption ?? {})].join();
    if (key !== part.drawn) {
      part.drawn = key;
      part.label = null;
      set(part.group, { "data-level": level, style: `--own: ${node.colour}` });
      patch(part.group, ...(caption ? captionShapes(caption) : cardShapes(spot, level, width)));
    }
    if (!spot.labelled || !spot.parent) return part.label?.remove();
    // The label stands beside its stream, on the side away from the parent, as far as its slot allows. Among
    // bare streams it stands on its own.
    const text = answerText(node);
    const half = textWidth(text, SMALL_TEXT, 600) / 2;
    const aside = Math.min((node.share * this.whole) / 2 / scale + half + 5, spot.slot / 2 / scale - half - 5);
    const x = spot.amongBare ? 0 : Math.round(spot.x < spot.parent.x - 1 ? -aside : aside);
    part.label ??= svg(
      "g",
      "answer",
      svg("rect", "", { x: -half - 3, y: -12.5, width: 2 * half + 6, height: 16, rx: 5 }),
      svg("text", "", text),
    );
    if (!part.label.parentNode) part.group.append(part.label);
    const transform = `translate(${x} ${-spot.height / scale / 2 - 6})`;
    if (part.label.getAttribute("transform") !== transform) set(part.label, { transform });
  }
}

/** @param {TreeNode} node */
function createPart(node) {
  return {
    node,
    group: svg("g", "node", { "data-node": node.id, "data-state": "hidden" }),
    state: /** @type {NodeState} */ ("hidden"),
    face: /** @type {NodeFace} */ ("waiting"),
    highlight: false,
    label: /** @type {SVGGElement | null} */ (null),
    now: { x: 0, y: 0, flow: 0 },
    /** Whether `now` is a place that it has had. */
    placed: false,
    drawn: "",
    moved: "",
  };
}

/** @param {ReturnType<typeof createPart>} part */
function erase(part) {
  if (!part.drawn) return;
  part.drawn = "";
  fill(part.group);
  set(part.group, { "data-level": null });
}

// What part of the tree is in view: framing, following, panning and zooming.

import { clamp } from "../dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const MAX_FIT_SCALE = 1.3;
const ZOOM_LIMITS = [0.01, 3];
const CLICK_PIXELS = 5;

export class Camera {
  /**
   * @param {HTMLElement} window The element that the tree is seen through.
   * @param {(byHand: boolean) => void} moved
   */
  constructor(window, moved) {
    this.window = window;
    this.moved = moved;
    this.x = this.y = this.width = this.height = 0;
    this.scale = 1;
    /** Whether the last press dragged the tree, and so was no click. */
    this.dragged = false;
    this.listen();
  }

  measure() {
    this.width = this.window.clientWidth;
    this.height = this.window.clientHeight;
    return this.width > 0 && this.height > 0;
  }

  /** @returns {Box} */
  get view() {
    const [across, down] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    return { left: this.x - across, right: this.x + across, top: this.y - down, bottom: this.y + down };
  }

  get transform() {
    return `translate(${this.width / 2 - this.x * this.scale}px, ${this.height / 2 - this.y * this.scale}px) scale(${this.scale})`;
  }

  /**
   * The scale at which a box just fits.
   * @param {Box} box
   */
  fitting({ left, top, right, bottom }) {
    const closest = MAX_FIT_SCALE * Math.max(1, this.width / 760);
    return Math.min(closest, this.width / (right - left), this.height / (bottom - top));
  }

  /**
   * Centre on `target`, but show no empty space beyond `world` that could show tree instead.
   * @param {Box} target
   * @param {Box} world
   * @param {number} scale
   */
  aim(target, world, scale) {
    /** @type {(centre: number, low: number, high: number, half: number) => number} */
    const within = (centre, low, high, half) =>
      high - low <= 2 * half ? (low + high) / 2 : clamp(centre, low + half, high - half);
    this.scale = scale;
    this.x = within((target.left + target.right) / 2, world.left, world.right, this.width / 2 / scale);
    this.y = within((target.top + target.bottom) / 2, world.top, world.bottom, this.height / 2 / scale);
    this.moved(false);
  }

  /**
   * Zoom, keeping still the point that is (`across`, `down`) pixels from the middle of the window.
   * @param {number} factor
   */
  zoom(factor, across = 0, down = 0) {
    const scale = clamp(this.scale * factor, ZOOM_LIMITS[0], ZOOM_LIMITS[1]);
    this.x += across / this.scale - across / scale;
    this.y += down / this.scale - down / scale;
    this.scale = scale;
    this.moved(true);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    this.x -= across / this.scale;
    this.y -= down / this.scale;
    this.moved(true);
  }

  listen() {
    const { window } = this;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    window.addEventListener("pointerdown", (event) => {
      this.dragged = false;
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, event);
    });
    window.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before || !event.buttons || (!this.dragged && apart(before, event) < CLICK_PIXELS)) return;
      this.dragged = true;
      window.setPointerCapture(event.pointerId);
      const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
      if (other) this.zoom(apart(event, other) / apart(before, other));
      else this.pan(event.clientX - before.clientX, event.clientY - before.clientY);
      pointers.set(event.pointerId, event);
    });
    window.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
    window.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { left, top } = window.getBoundingClientRect();
        this.zoom(
          Math.exp(-event.deltaY / 400),
          event.clientX - left - this.width / 2,
          event.clientY - top - this.height / 2,
        );
      },
      { passive: false },
    );
  }
}

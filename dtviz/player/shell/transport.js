// The bar under the panels: back, play, next, the speed and the timeline.

import { button, clamp, el, fill, icon, iconButton, onDrag, set } from "../dom.js";
import { print } from "../text.js";
import { preferences } from "./preferences.js";

const SPEEDS = [0.5, 1, 2, 4];
const FRAME_MILLISECONDS = 2200;
const MAX_SEGMENTS = 40;

export class Transport {
  /**
   * @param {import("../index.js").Player} player
   * @param {HTMLElement[]} extras
   */
  constructor(player, extras) {
    const { translate, board } = player.context;
    this.player = player;
    this.timer = 0;
    const step = (/** @type {number} */ by) => () => this.jump(player.frame + by);
    const text = (/** @type {string} */ key) => el("span", "button-text", translate(key));
    this.backwards = [
      iconButton("first", translate("first"), step(-Infinity), "button square"),
      button("button", { "aria-label": translate("back") }, step(-1), icon("back"), text("back")),
    ];
    this.forwards = [
      button("button primary", { "aria-label": translate("next") }, step(1), text("next"), icon("next")),
      iconButton("last", translate("last"), step(Infinity), "button square"),
    ];
    this.playButton = button("button play", {}, () => this.toggle());
    const speeds = SPEEDS.map((value) =>
      el("option", "", { value, selected: value === preferences.speed }, `${print(board, value)}×`),
    );
    this.speed = el(
      "select",
      "select speed",
      { "aria-label": translate("speed"), title: translate("speed") },
      ...speeds,
    );
    this.speed.addEventListener("change", () => (preferences.speed = Number(this.speed.value)));
    this.position = el("span", "position");
    const starts = player.scene.segments ?? board.frames.map((_, frame) => frame);
    this.starts = starts.length <= MAX_SEGMENTS ? starts : [0];
    this.timeline = this.createTimeline();
    const stepping = [
      el("div", "steppers", ...this.backwards, ...this.forwards, this.playButton, this.speed),
      el("div", "progress", player.scene.slider ?? this.timeline, this.position),
    ];
    const { controls = board.frames.length > 1 ? undefined : [] } = player.scene;
    const left = controls ? [el("div", "controls", ...controls)] : stepping;
    this.element = el("div", "transport", ...left, el("div", "extras", ...extras));
    this.pause();
  }

  createTimeline() {
    const { player, starts } = this;
    const frames = player.last + 1;
    const timeline = el(
      "div",
      "timeline",
      {
        role: "slider",
        tabindex: 0,
        "aria-label": player.context.translate("timeline"),
        "aria-valuemin": 0,
        "aria-valuemax": player.last,
      },
      ...starts.map((start, at) => el("span", "", { style: `flex-grow: ${(starts[at + 1] ?? frames) - start}` })),
    );
    onDrag(timeline, (event) => {
      const { left, width } = timeline.getBoundingClientRect();
      this.jump(Math.floor(((event.clientX - left) / width) * frames));
    });
    return timeline;
  }

  /** @param {number} frame */
  show(frame) {
    const { player, starts } = this;
    const text =
      player.scene.position?.(frame) ?? player.context.translate("step", { number: frame + 1, total: player.last + 1 });
    fill(this.position, text);
    set(this.timeline, { "aria-valuenow": frame, "aria-valuetext": text });
    starts.forEach((start, at) => {
      const done = clamp((frame + 1 - start) / ((starts[at + 1] ?? player.last + 1) - start), 0, 1);
      /** @type {HTMLElement} */ (this.timeline.children[at]).style.setProperty("--done", `${100 * done}%`);
    });
    // Not `disabled`: that would drop the keyboard's focus on reaching either end.
    for (const control of this.backwards) set(control, { "aria-disabled": String(frame === 0) });
    for (const control of this.forwards) set(control, { "aria-disabled": String(frame === player.last) });
  }

  /**
   * A step by hand, which also stops playing.
   * @param {number} frame
   */
  jump(frame) {
    if (this.timer) this.pause();
    this.player.go(frame);
  }

  toggle() {
    if (this.player.scene.readerPaced) return this.jump(this.player.frame + 1);
    if (this.timer) return this.pause();
    if (this.player.frame === this.player.last) this.player.go(0);
    this.label("pause");
    this.wait();
  }

  wait() {
    this.timer = window.setTimeout(() => {
      const next = this.player.frame + 1;
      this.player.go(next);
      if (this.player.frame === next && next < this.player.last) this.wait();
      else this.pause();
    }, FRAME_MILLISECONDS / Number(this.speed.value));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.label("play");
  }

  /** @param {"play" | "pause"} key */
  label(key) {
    const text = this.player.context.translate(key);
    set(this.playButton, { "aria-label": text, title: text });
    fill(this.playButton, icon(key), el("span", "button-text", text));
  }
}

// The bar under the panels: back, next, play, the timeline and View.

import { button, clamp, el, fill, icon, onDrag, set } from "../dom.js";
import { print } from "../text.js";
import { Menu } from "./menu.js";
import { preferences } from "./preferences.js";

const SPEEDS = [0.5, 1, 2, 4];
const FRAME_MILLISECONDS = 2200;
const MAX_SEGMENTS = 40;

export class Transport {
  /**
   * @param {import("../index.js").Player} player
   * @param {HTMLElement[]} extras
   * @param {import("../dom.js").Child} onward Leads to the next page.
   */
  constructor(player, extras, onward) {
    const { translate, board, host } = player.context;
    this.player = player;
    this.timer = 0;
    const step = (/** @type {number} */ by) => () =>
      Math.abs(by) === 1 ? player.step(by) : this.jump(player.frame + by);
    const text = (/** @type {string} */ key) => el("span", "button-text", translate(key));
    this.backwards = [
      button("button back", { "aria-label": translate("back") }, step(-1), icon("back"), text("back")),
      button("menu-item", {}, step(-Infinity), icon("first"), translate("first")),
    ];
    this.forwards = [
      button("button primary", { "aria-label": translate("next") }, step(1), text("next"), icon("next")),
      button("menu-item", {}, step(Infinity), icon("last"), translate("last")),
    ];
    this.playButton = button("button play", {}, () => this.toggle());
    const speeds = SPEEDS.map((value) =>
      el("option", "", { value, selected: value === preferences.speed }, `${print(board, value)}×`),
    );
    this.speed = el("select", "select", { "aria-label": translate("speed") }, ...speeds);
    this.speed.addEventListener("change", () => (preferences.speed = Number(this.speed.value)));
    this.position = el("span", "position");
    const starts = player.scene.segments ?? board.frames.map((_, frame) => frame);
    this.starts = starts.length <= MAX_SEGMENTS ? starts : [0];
    this.timeline = this.createTimeline();
    const stepping = [
      el("div", "steppers", this.backwards[0], this.forwards[0], this.playButton),
      el("div", "progress", player.scene.slider ?? this.timeline, this.position),
    ];
    const controls = host.steered ? undefined : (player.scene.controls ?? (board.frames.length > 1 ? undefined : []));
    const left = controls ? [el("div", "controls", ...controls)] : stepping;
    const speed = !player.scene.readerPaced && el("label", "menu-item", translate("speed"), this.speed);
    const moves = !controls && el("div", "menu-group", this.backwards[1], this.forwards[1], speed);
    const tools = [player.scene.menu, ...player.guides.map(({ menu }) => menu), moves, player.presenter.helpButton];
    this.menu = new Menu(player.context, tools, extras);
    this.element = el("div", "transport", ...left, this.menu.element, onward);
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
    const { host, translate } = player.context;
    const text = player.scene.position?.(frame) ?? translate("step", { number: frame + 1, total: player.last + 1 });
    fill(this.position, text);
    set(this.timeline, { "aria-valuenow": frame, "aria-valuetext": text });
    starts.forEach((start, at) => {
      const done = clamp((frame + 1 - start) / ((starts[at + 1] ?? player.last + 1) - start), 0, 1);
      /** @type {HTMLElement} */ (this.timeline.children[at]).style.setProperty("--done", `${100 * done}%`);
    });
    if (host.steered) return;
    // Not `disabled`: that would drop the keyboard's focus on reaching either end.
    const ends = !player.guides.some((guide) => guide.holdsSteps?.());
    for (const control of this.backwards) set(control, { "aria-disabled": String(ends && frame === 0) });
    for (const control of this.forwards) set(control, { "aria-disabled": String(ends && frame === player.last) });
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
    if (this.player.scene.readerPaced || this.player.context.host.steered) return this.player.step(1);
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
    if (this.playButton.dataset.does !== "play") this.label("play");
  }

  /** @param {"play" | "pause"} key */
  label(key) {
    const text = this.player.context.translate(key);
    set(this.playButton, { "aria-label": text, title: text, "data-does": key });
    fill(this.playButton, icon(key), el("span", "button-text", text));
  }
}

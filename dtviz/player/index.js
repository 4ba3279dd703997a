// The player: a caption, a scene's panels and the transport, all showing one frame of a storyboard.

import { button, clamp, el, resized, set } from "./dom.js";
import { captionView } from "./shell/caption.js";
import { Display } from "./shell/display.js";
import { takeFocus } from "./shell/focus.js";
import { listen } from "./shell/keys.js";
import { preferences } from "./shell/preferences.js";
import { Presenter } from "./shell/present.js";
import { watchPress } from "./shell/press.js";
import { tabsView } from "./shell/tabs.js";
import { Transport } from "./shell/transport.js";
import { FONT, translator } from "./text.js";

/**
 * Show a storyboard in `parent`. A player that is already there stays until this one is drawn.
 * @param {HTMLElement} parent
 * @param {Board} board
 * @param {Host} host
 * @param {Player | null} [previous]
 */
export async function mount(parent, board, host, previous = null) {
  const player = await prepare(board, host, previous);
  player.presenter.present(preferences.presenting);
  const alike = previous?.context.board.scene === board.scene ? previous.root : null;
  const [giveFocus, playing] = [takeFocus(alike), alike && previous?.transport.timer];
  previous?.destroy();
  parent.append(player.root);
  player.redraw();
  giveFocus(player.root);
  if (playing && player.frame < player.last) player.transport.toggle();
  if (alike && previous?.transport.menu.open) player.transport.menu.toggle();
  return player;
}

/**
 * A player that is not on the page yet.
 * @param {Board} board
 * @param {Host} host
 * @param {Player | null} [previous] A press on this one is let finish first.
 */
export async function prepare(board, host, previous = null) {
  // Text is measured to lay the tree out, so its font comes first. Failing that, another font will do.
  const lettered = document.fonts.load("1em Inter").catch(() => {});
  const tools = Object.entries(board.page?.tools ?? {}).map(async ([module, data]) => {
    const { guide } = await import(`../topics/${module}.js`);
    return (/** @type {Player} */ player) => guide(player, data);
  });
  const { createScene } = await import(`../topics/${board.topic}/${board.scene}.js`);
  const guides = await Promise.all(tools);
  await lettered;
  await previous?.released();
  return new Player(board, { guides, ...host }, createScene);
}

export class Player {
  /**
   * @param {Board} board
   * @param {Host} host
   * @param {(context: Context<any>) => Scene} createScene
   */
  constructor(board, host, createScene) {
    const translate = translator(board);
    this.root = el("div", "player", {
      role: "region",
      "aria-label": translate("label"),
      lang: board.language,
      tabindex: -1,
      "data-scene": board.scene,
    });
    this.root.style.fontFamily = FONT;
    this.released = watchPress(this.root);
    this.drawing = false;
    this.stale = false;
    /** The last step, Share or Download. @type {{at: number, again: (other: Player) => void} | null} */
    this.lastPress = null;
    this.sizes = new ResizeObserver((all) => all.filter(({ target }) => resized(target)).length && this.redraw());
    /** @type {Context} */
    this.context = {
      board,
      host,
      translate,
      root: this.root,
      go: (frame) => this.go(frame),
      redraw: () => this.redraw(),
      recount: (frame) => this.recount(frame),
      place: () => this.place(),
      display: new Display(board.scene, host),
      watch: (element) => this.sizes.observe(element),
    };
    this.scene = createScene(this.context);
    this.frame = clamp(this.scene.find(host.start ?? {}), 0, this.last);
    this.caption = captionView(board, this.scene.aside ?? tabsView(this.context));
    this.presenter = new Presenter(this.context, this.scene.stage);
    /** @type {Guide[]} */
    this.guides = (host.guides ?? []).map((create) => create(this));
    this.transport = this.createTransport();
    this.root.append(this.caption.element, this.scene.stage, this.transport.element, this.presenter.help);
    this.unlisten = host.still ? () => {} : listen(this);
    this.onFonts = () => this.redraw();
    document.fonts.addEventListener("loadingdone", this.onFonts);
    this.setDark(host.dark);
  }

  get frames() {
    return this.scene.frames ?? this.context.board.frames;
  }

  get last() {
    return this.frames.length - 1;
  }

  /**
   * A frame and the way that its panels are set, as link parameters.
   * @returns {Params}
   */
  place(frame = this.frame) {
    const { board, display } = this.context;
    return { panel: preferences.pinnedTabs.get(board.scene) ?? "", ...this.scene.place(frame), display: `${display}` };
  }

  createTransport() {
    set(this.root, { "data-frames": this.frames.length });
    const { board, host, translate } = this.context;
    const ask = (/** @type {string} */ type) => () => this.ask(type);
    const { actions = [], onward } = (host.send && board.page) || {};
    const asking = actions.map((type) => button("button", {}, ask(type), translate(type)));
    const guiding = this.guides.flatMap(({ buttons = [] }) => buttons);
    const extras = [...(host.buttons ?? []), ...guiding, ...asking, this.presenter.fullButton];
    return new Transport(this, extras, onward && button("button onward", {}, ask("onward"), `${onward} →`));
  }

  /** @param {string} type What Python is to do with the frame on screen. */
  ask(type) {
    this.transport.pause();
    this.lastPress = type === "onward" ? null : { at: Date.now(), again: (other) => other.ask(type) };
    this.context.host.send?.({ type, place: this.place() });
  }

  /** @param {number} frame */
  recount(frame) {
    const old = this.transport;
    old.pause();
    this.transport = this.createTransport();
    old.element.replaceWith(this.transport.element);
    this.frame = frame;
    this.redraw();
  }

  /** @param {boolean} dark */
  setDark(dark) {
    this.context.host.dark = dark;
    set(this.root, { "data-theme": dark ? "dark" : "light" });
    this.redraw();
  }

  /** @param {number} frame */
  go(frame) {
    const wanted = clamp(frame, 0, this.last);
    this.frame = this.scene.gate?.(this.frame, wanted) ?? wanted;
    this.redraw();
  }

  /**
   * One step by hand.
   * @param {number} by
   * @param {boolean} [clicked] Whether a clicker took it, which runs on to the next page.
   */
  step(by, clicked = false) {
    const { board, host } = this.context;
    this.transport.pause();
    this.lastPress = { at: Date.now(), again: (other) => other.step(by) };
    if (this.guides.some((guide) => guide.step?.(by, clicked))) return;
    const atEnd = this.frame === (by > 0 ? this.last : 0);
    if (atEnd && board.page?.runsOn === by && (clicked || this.presenter.presenting)) host.send?.({ type: "run_on" });
    else this.go(this.frame + by);
  }

  /** Draw at once, but at most once a screen refresh: a burst of presses all count, and only the last is drawn. */
  async redraw() {
    this.stale = true;
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.stale && this.root.isConnected) {
        this.stale = false;
        await this.draw(this.frame);
        await new Promise(requestAnimationFrame);
      }
    } finally {
      this.drawing = false;
    }
  }

  /** @param {number} frame */
  async draw(frame) {
    const { host } = this.context;
    const own = this.scene.caption?.(frame) ?? this.frames[frame];
    this.caption.show(this.guides.reduceRight((said, guide) => guide.caption?.(frame, said) ?? said, own));
    this.transport.show(frame);
    set(this.root, { "data-last": frame === this.last });
    const { frames } = this;
    const shown = this.scene.show(frame);
    this.presenter.markStage();
    await shown;
    if (frames !== this.frames) return;
    for (const guide of this.guides) if (guide.show) await guide.show(frame);
    set(this.root, { "data-frame": frame });
    if (this.root.isConnected) host.moved?.(this.place(frame));
  }

  destroy() {
    this.unlisten();
    for (const guide of this.guides) guide.destroy?.();
    document.fonts.removeEventListener("loadingdone", this.onFonts);
    this.transport.pause();
    this.presenter.destroy();
    this.sizes.disconnect();
    this.root.remove();
  }
}

// For the lecture hall: full screen, one panel enlarged, panels hidden, and the list of keys.

import { button, el, fill, icon, iconButton, set } from "../dom.js";
import { preferences } from "./preferences.js";
import { savePanel } from "./snapshot.js";

export const dialogIsOpen = () => Boolean(document.querySelector("[role=dialog][aria-labelledby]:has(h2)"));

const KEYS = [
  ["→  PageDown", "key_next"],
  ["←  PageUp", "key_back"],
  ["", "key_play"],
  ["Home  End", "key_ends"],
  ["F", "key_present"],
  ["1  2  3  …", "key_enlarge"],
  ["?", "key_help"],
];

export class Presenter {
  /**
   * @param {Context} context
   * @param {HTMLElement} stage
   */
  constructor(context, stage) {
    this.context = context;
    this.stage = stage;
    this.presenting = false;
    this.help = el("div", "help", { hidden: true, role: "group", "aria-label": context.translate("help") });
    this.fullButton = button("button", {}, () => this.toggle());
    this.helpButton = button("menu-item keys", {}, () => this.toggleHelp(), icon("help"), context.translate("help"));
    /** The browser has left full screen on an Esc that was meant for a dialog or a panel. */
    this.interrupted = false;
    this.onScreenChange = () => {
      if (document.fullscreenElement || !this.presenting) return;
      this.interrupted = dialogIsOpen() || this.closeOne();
      if (!this.interrupted) this.present(false);
    };
    this.markStage();
    document.addEventListener("fullscreenchange", this.onScreenChange);
    stage.addEventListener("click", ({ target }) => {
      const panel = /** @type {Element} */ (target).closest(".dtviz-enlarge")?.closest(".dtviz-panel");
      if (panel) this.enlarge(panel);
    });
  }

  /** The name of the panel that fills the stage, in the frames that have it. */
  get enlarged() {
    return this.context.display.get("large");
  }

  get panels() {
    return [...this.stage.querySelectorAll(".dtviz-panel")];
  }

  /** The scene's own buttons that have a key. */
  get shortcuts() {
    return [...this.context.root.querySelectorAll("button")].filter((one) => one.ariaKeyShortcuts);
  }

  /** The whole page goes full screen, not the player alone, so that the page's dialogs can still open over it. */
  toggle() {
    this.present(!this.presenting);
    if (this.presenting) this.fillScreen();
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** A browser may refuse, in a frame for one; the player then fills the window it has. */
  fillScreen() {
    this.interrupted = false;
    document.documentElement.requestFullscreen?.().catch(() => {});
    // Where a page may have Esc for itself, it closes a dialog or a panel and leaves the screen as it is.
    /** @type {any} */ (navigator).keyboard?.lock(["Escape"]).catch(() => {});
  }

  /** A name for each panel, which lasts though scenes move panels, and replace one with another of its kind. */
  get names() {
    const kinds = this.panels.map((panel) => panel.getAttribute("data-panel"));
    const before = (/** @type {number} */ at) => kinds.slice(0, at).filter((kind) => kind === kinds[at]).length;
    return kinds.map((kind, at) => `${kind}${before(at) || ""}`);
  }

  /** @param {boolean} on */
  present(on) {
    const label = this.context.translate(on ? "leave" : "present");
    this.presenting = preferences.presenting = on;
    set(this.context.root, { "data-presenting": on });
    set(this.fullButton, { "aria-label": label, title: `${label} (F)` });
    fill(this.fullButton, icon("present"), el("span", "button-text wide", label));
    this.context.redraw();
  }

  /** @param {Element | null | undefined} chosen The panel to fill the stage with; the enlarged one restores all. */
  enlarge(chosen) {
    const name = chosen ? this.names[this.panels.indexOf(chosen)] : "";
    this.context.display.set("large", name !== this.enlarged && name);
    this.markStage();
    this.context.redraw();
  }

  /** For the panels that are there now. In a frame without the enlarged one, the others have the stage. */
  markStage() {
    const { panels, names, context } = this;
    for (const [at, panel] of panels.entries()) {
      const on = names[at] === this.enlarged;
      const label = context.translate(on ? "restore" : "enlarge");
      set(panel, { "data-enlarged": on, "data-off": context.display.has(`no-${names[at]}`) });
      const tool = panel.querySelector(":scope > .dtviz-head .dtviz-enlarge");
      if (tool) set(tool, { title: label, "aria-label": label });
      if (tool && !tool.previousElementSibling?.matches(".dtviz-save"))
        tool.before(iconButton("camera", context.translate("save"), () => savePanel(context.root, panel), "tool save"));
    }
    set(this.stage, {
      "data-some-off": names.some((name) => context.display.has(`no-${name}`)),
      "data-one-enlarged": panels[names.indexOf(this.enlarged)]?.closest("[hidden]") === null,
    });
  }

  /** Close the list of keys, or else a node's rows, or else the enlarged panel. False if none is open. */
  closeOne() {
    const rows = this.stage.querySelector(".dtviz-node-rows:not([hidden])");
    if (!this.help.hidden) this.toggleHelp();
    else if (rows?.checkVisibility()) set(rows, { hidden: true });
    else if (this.enlarged) this.enlarge(null);
    else return false;
    return true;
  }

  escape() {
    if (!this.closeOne() && this.presenting) this.toggle();
  }

  toggleHelp() {
    const [{ translate }, { names }] = [this.context, this];
    this.help.hidden = !this.help.hidden;
    const keys = KEYS.flatMap(([labels, meaning]) => [
      el("dt", "", ...(labels || translate("key_space")).split("  ").map((key) => el("kbd", "", key))),
      el("dd", "", translate(meaning)),
    ]);
    for (const { ariaKeyShortcuts, textContent } of this.shortcuts)
      keys.push(el("dt", "", el("kbd", "", ariaKeyShortcuts)), el("dd", "", textContent));
    const switches = this.panels.map((panel, at) => {
      const box = el("input", "", { type: "checkbox", checked: !panel.hasAttribute("data-off") });
      box.addEventListener("change", () => {
        this.context.display.set(`no-${names[at]}`, !box.checked);
        this.markStage();
        this.context.redraw();
      });
      return el("label", "", box, el("kbd", "", String(at + 1)), panel.querySelector("h3")?.textContent);
    });
    fill(
      this.help,
      el(
        "div",
        "help-head",
        el("h3", "", translate("help")),
        button("button small", {}, () => this.toggleHelp(), translate("close")),
      ),
      el("dl", "", ...keys),
      el("h3", "", translate("panels")),
      ...switches,
    );
  }

  destroy() {
    document.removeEventListener("fullscreenchange", this.onScreenChange);
  }
}

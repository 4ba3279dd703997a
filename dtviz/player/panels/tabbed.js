// Several panels in the room of one. The others wait behind their names until they are asked for.

import { button, el, fill, set } from "../dom.js";
import { preferences } from "../shell/preferences.js";

/** @typedef {{element: HTMLElement}} Tabbed */

/** A link's `panel` names a panel by its `data-panel`. */
const kindOf = (/** @type {Tabbed} */ { element }) => element.dataset.panel ?? "";

/**
 * Whether a panel can be seen, and so is worth drawing. It reads no layout.
 * @param {Tabbed} panel
 */
export function onScreen({ element }) {
  return element.matches("[data-enlarged], :not([data-under], [data-off])");
}

export class TabGroup {
  /**
   * @param {Context} context
   * @param {number} weight Its share of the space beside its neighbours.
   * @param {[string, Tabbed][]} panels Each panel, with its name.
   */
  constructor(context, weight, panels) {
    this.context = context;
    this.panels = panels.map(([, panel]) => panel);
    /** Whether the scene switches tabs by itself, so that pinning one means something. */
    this.follows = false;
    /** @type {unknown} */
    this.needed = null;
    /** @type {unknown} */
    this.overruled = null;
    this.tabs = panels.map(([label, panel]) =>
      button("panel-tab", { "aria-keyshortcuts": panel.element.dataset.key }, () => this.press(panel), label),
    );
    const elements = this.panels.map(({ element }) => element);
    const tabs = el("div", "tab-list", ...this.tabs);
    this.element = el("div", "column tab-group", { style: `--weight: ${weight}` }, tabs, ...elements);
    const linked = context.host.start?.panel;
    if (linked && !preferences.pinnedTabs.has(context.board.scene)) this.pinned = linked;
    // A panel that is enlarged, or shown again, has yet to be drawn.
    for (const element of elements) context.watch(element);
    this.select();
  }

  /** The kind of the panel that the viewer has pinned, or "". */
  get pinned() {
    const kind = preferences.pinnedTabs.get(this.context.board.scene);
    return this.panels.map(kindOf).find((one) => one === kind) ?? "";
  }

  set pinned(kind) {
    preferences.pinnedTabs.set(this.context.board.scene, kind);
  }

  /** @param {Tabbed} panel */
  press(panel) {
    const shown = this.element.dataset.top === kindOf(panel);
    this.pinned = shown && this.pinned === kindOf(panel) ? "" : kindOf(panel);
    this.overruled = this.needed;
    if (!this.follows) this.select();
    this.context.redraw();
  }

  /**
   * Bring up the panel that a frame speaks of, unless the viewer has pinned another.
   * @param {Tabbed} panel
   * @param {unknown} [needed] Names a frame that needs the panel. It comes up until the viewer presses a tab there.
   */
  follow(panel, needed = null) {
    this.follows = true;
    this.needed = needed;
    this.select(panel, needed !== null && needed !== this.overruled);
  }

  /**
   * @param {Tabbed} [suggested]
   * @param {boolean} [needed]
   */
  select(suggested, needed = false) {
    const { translate } = this.context;
    const pinned = this.panels.find((panel) => kindOf(panel) === this.pinned);
    const top = [needed ? suggested : pinned, suggested, ...this.panels].find(
      (panel) => panel && !panel.element.hasAttribute("data-off"),
    );
    set(this.element, { "data-top": top && kindOf(top), "data-held": Boolean(pinned) });
    for (const [at, panel] of this.panels.entries()) {
      set(panel.element, { "data-under": panel !== top });
      set(this.tabs[at], {
        "aria-pressed": String(panel === top),
        "data-held": this.follows && panel === pinned,
        title: this.follows && translate(panel === pinned ? "free_card" : "hold_card"),
      });
    }
  }

  /**
   * @param {Tabbed} panel
   * @param {string} label
   */
  rename(panel, label) {
    fill(this.tabs[this.panels.indexOf(panel)], label);
  }
}

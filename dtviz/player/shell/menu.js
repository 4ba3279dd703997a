// View: the tools that wait until they are asked for. On a phone, all the bar's other buttons wait there too.

import { button, el, icon, set } from "../dom.js";

export class Menu {
  /**
   * @param {Context} context
   * @param {import("../dom.js").Child[]} tools
   * @param {HTMLElement[]} buttons They stand beside it where there is room.
   */
  constructor({ translate, root }, tools, buttons) {
    const label = el("span", "button-text", translate("view"));
    this.button = button("button view", { "aria-expanded": "false" }, () => this.toggle(), label, icon("down"));
    const more = el("div", "more", el("div", "menu", ...tools), ...buttons);
    this.element = el("div", "extras", this.button, more);
    more.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest("button")) this.close();
    });
    root.addEventListener(
      "pointerdown",
      ({ target }) => this.element.contains(/** @type {Node} */ (target)) || this.close(),
    );
  }

  get open() {
    return this.button.ariaExpanded === "true";
  }

  toggle() {
    set(this.button, { "aria-expanded": String(!this.open) });
  }

  /** False if it was not open. */
  close() {
    if (!this.open) return false;
    // The focus would be lost with the tool that has it.
    if (this.element.querySelector(":focus-visible")) this.button.focus();
    this.toggle();
    return true;
  }
}

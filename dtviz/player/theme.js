// The app's choice of light or dark. Streamlit has no call for it, so this presses the items of its hidden menu.

import { button, el, set } from "./dom.js";
import { store, storedNotes } from "./stored.js";

/** In the order of Streamlit's items. */
const THEMES = ["system", "light", "dark"];
const MAX_FRAMES = 120;

const chosen = () => storedNotes().theme ?? THEMES[0];

/** Streamlit remembers a theme only for the path that the page was loaded at, so every load applies ours. */
export async function applyTheme() {
  const menu = /** @type {HTMLElement | null} */ (document.querySelector("header button[aria-haspopup=menu]"));
  menu?.click();
  for (let frame = 0; menu && frame < MAX_FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    const item = document.querySelectorAll("[role=menuitemradio]")[THEMES.indexOf(chosen())];
    if (item instanceof HTMLElement) {
      item.click();
      return menu.ariaExpanded === "true" && menu.click();
    }
  }
}

/**
 * A Streamlit component. Streamlit calls it again for a new language or theme, and leaves the old buttons.
 * @param {{parentElement: HTMLElement, data: Params}} component
 */
export function render({ parentElement, data: words }) {
  const choose = (/** @type {string} */ theme) => {
    store("theme", theme);
    for (const [at, one] of buttons.entries()) set(one, { "aria-pressed": String(THEMES[at] === theme) });
    applyTheme();
  };
  const buttons = THEMES.map((theme) =>
    button("theme", { "aria-pressed": String(theme === chosen()) }, () => choose(theme), words[theme]),
  );
  const group = el("div", "themes", { role: "group", "aria-label": words.theme }, el("p", "", words.theme), ...buttons);
  parentElement.querySelector(".dtviz-themes")?.remove();
  parentElement.append(group);
  return () => group.remove();
}

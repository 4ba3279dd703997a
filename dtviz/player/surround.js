// The page around the player: its language and theme, the order of presses, and what happens while the server is away.

import "./address.js";
import "./pressing.js";
import { flush, resting } from "./resting.js";
import { onPage, storedNotes } from "./stored.js";
import { applyTheme } from "./theme.js";

/** @type {{element: HTMLElement, back: () => void} | null} */
let page = null;
let wasLost = false;
let told = "";
/** Not at once, or a page that always fails would never stand still. */
let reloadAfter = 5000;

/**
 * @param {HTMLElement} element Any element of the page. Its styles say whether the server is lost.
 * @param {string} language
 * @param {() => void} back Called when the server is there again, which has then forgotten the page.
 */
export function surround(element, language, back) {
  document.documentElement.lang = language;
  if (!page && storedNotes().theme) applyTheme();
  page = { element, back };
}

/** For a press that needs the server: while that is away, the note which says so swells. */
export function pointAtLoss() {
  if (wasLost)
    document
      .querySelector("[data-test-connection-state]")
      ?.animate(
        { scale: [1, 1.5, 1.5, 1], transformOrigin: ["top", "top"] },
        { pseudoElement: "::after", duration: 1200 },
      );
}

/** The box that had the focus last, unless the visitor has pressed elsewhere since. @type {HTMLElement | null} */
let typing = null;

document.addEventListener("pointerdown", () => (typing = null), true);
document.addEventListener("focusin", ({ target }) => {
  const element = /** @type {HTMLElement} */ (target);
  if (!element.closest("[role=dialog]")) typing = element.matches("input, textarea") ? element : null;
});

function look() {
  if (!page?.element.isConnected) return;
  const style = getComputedStyle(page.element);
  const lost = Boolean(style.getPropertyValue("--dtviz-lost"));
  // After a message that it cannot read, Streamlit never connects again. The address and the store hold the work.
  if (style.getPropertyValue("--dtviz-given-up") && performance.now() > reloadAfter) {
    reloadAfter = Infinity;
    location.reload();
  }
  // Panels and dialogs open outside the element that has the theme.
  document.body.style.colorScheme = style.colorScheme;
  // Streamlit's dialog would cover the frame and take the keys. A note in the corner says as much.
  const close = /** @type {HTMLElement | null} */ (document.querySelector("[role=dialog]:has(h2) > button"));
  if (lost) close?.click();
  else if (wasLost) page.back();
  // That dialog takes the focus, and does not always give it back.
  if (lost && !close && document.activeElement === document.body) typing?.focus({ preventScroll: true });
  // A new server is sent the address that Streamlit last knew, which lacks all that a player has written since.
  if (lost && location.href !== told) dispatchEvent(new PopStateEvent("popstate"));
  told = lost ? location.href : "";
  wasLost = lost;
}

// Streamlit takes a dialog away while it answers a press in it, and the one that it puts back starts at its top.
let scrolled = 0;
const scroller = () => document.querySelector("[role=dialog] h2")?.closest("body > *");

document.addEventListener(
  "scroll",
  ({ target }) => {
    if (target === scroller()) scrolled = /** @type {Element} */ (target).scrollTop;
  },
  true,
);
document.addEventListener(
  "click",
  () => {
    if (!scroller()) scrolled = 0;
  },
  true,
);
new MutationObserver(() => scrolled && scroller()?.scrollTo(0, scrolled)).observe(document.body, { childList: true });

// It loses the focus too, which a slider that is moved by keys needs.
let thumb = -1;
const thumbs = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=dialog] input[type=range]")]);

document.addEventListener("pointerdown", () => (thumb = -1), true);
document.addEventListener(
  "keydown",
  ({ target, key }) => (thumb = key.startsWith("Arrow") ? thumbs().indexOf(/** @type {HTMLElement} */ (target)) : -1),
  true,
);
document.addEventListener("focusin", ({ target }) => {
  if (thumb >= 0 && /** @type {Element} */ (target).matches("[role=dialog]")) thumbs()[thumb]?.focus();
});

new MutationObserver(look).observe(document.body, { childList: true });
setInterval(look, 250);

// On a phone, the list of pages would stay open over the page that was chosen.
document.addEventListener("click", ({ target }) => {
  const menu = /** @type {Element} */ (target).closest("a")?.closest("section:has(nav)");
  /** @type {HTMLElement | null | undefined} */
  const close = menu?.querySelector("button[aria-expanded=true]");
  setTimeout(() => close?.click());
});

// Streamlit's sliders and its grid report a change up to 200 ms late. A press that follows one waits for that.
const LATE = ".st-key-frame input[type=range], [role=dialog] input[type=range], [class*=st-key-rows_], #portal";
const [LATE_MILLISECONDS, ANSWER_MILLISECONDS] = [400, 4000];
let reportDue = 0;
// A box reports its text just after it is left. That is in time for a button, but a link to another page goes first.
let typedDue = 0;

/** The boxes whose text has changed since they last reported it. @type {WeakSet<Element>} */
const unreported = new WeakSet();

document.addEventListener("input", ({ target }) => unreported.add(/** @type {Element} */ (target)), true);

/** @param {Event} event A box is entered or left. Streamlit's boxes fire `change` on leaving, even after Enter. */
function reported({ target }) {
  const box = /** @type {Element} */ (target);
  if (!box.matches?.("input:is([type=text], [type=number]), textarea") || !unreported.delete(box)) return;
  typedDue = Date.now() + LATE_MILLISECONDS;
  // An exercise's or a player's own box brings no new page, and nor does a cell of Data's grid.
  if (box.closest("[data-row]") || !box.closest(".dtviz-player, .dtviz-question, #portal"))
    Object.assign(onPage, { staleSince: Date.now(), staleUntil: Date.now() + ANSWER_MILLISECONDS });
}

document.addEventListener("change", reported, true);
document.addEventListener(
  "keydown",
  (event) =>
    event.key === "Enter" &&
    (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) &&
    reported(event),
  true,
);

for (const type of ["input", "keydown", "focusout"])
  document.addEventListener(
    type,
    ({ target }) => {
      const element = /** @type {Element} */ (target);
      if (element.closest?.(LATE) && !element.closest(".dtviz-player")) reportDue = Date.now() + LATE_MILLISECONDS;
    },
    true,
  );

window.addEventListener(
  "click",
  (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button, a");
    // The other page would first be drawn without the player's place, and Back would lead there.
    const leaves = Boolean(pressed?.closest("header a, nav a"));
    if (leaves) flush();
    const due = Math.max(reportDue, leaves ? typedDue : 0, leaves && resting.turn ? Infinity : 0);
    if (!event.isTrusted || Date.now() >= due || !(pressed instanceof HTMLElement) || pressed.closest(LATE)) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => pressed.click(), LATE_MILLISECONDS);
  },
  true,
);

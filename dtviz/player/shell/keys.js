// The keyboard, a clicker, and swipes. Keys reach the player wherever the focus is, unless it needs them.

import { dialogIsOpen } from "./present.js";

/** @typedef {import("../index.js").Player} Player */

const SWIPE_PIXELS = 60;

/** The players on the page, the one touched last at the front. @type {Player[]} */
let players = [];

/** @type {Record<string, (player: Player, event: KeyboardEvent) => void>} */
const ACTIONS = {
  ArrowRight: (player) => player.step(1),
  PageDown: (player, { repeat }) => player.step(1, !repeat),
  ArrowLeft: (player) => player.step(-1),
  PageUp: (player, { repeat }) => player.step(-1, !repeat),
  Home: (player) => player.transport.jump(0),
  End: (player) => player.transport.jump(player.last),
  " ": (player) => player.transport.toggle(),
  f: (player) => player.presenter.toggle(),
  F: (player) => player.presenter.toggle(),
  "?": (player) => player.presenter.toggleHelp(),
};
for (let digit = 1; digit <= 7; digit++)
  ACTIONS[digit] = ({ presenter }) => presenter.enlarge(presenter.panels[digit - 1]);

/**
 * Whether the focused control has its own use for a key. A clicker's two keys are never given up.
 * @param {Element} target
 * @param {string} key
 */
function isTaken(target, key) {
  if (key.startsWith("Page")) return false;
  if (target.matches("[role=combobox]")) return target.ariaExpanded === "true" || (key.length === 1 && key !== " ");
  if (
    target.matches("textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio], [type=file])")
  )
    return true;
  if (target.closest("[role=listbox], [role=menu], [role=grid], [aria-modal=true]")) return true;
  // Such a control keeps the arrows and the other keys that have names. Of the letters, it lists those that it uses.
  const letters = target.closest("[data-own-keys]")?.getAttribute("data-own-keys");
  if (typeof letters === "string") return key.length > 1 || letters === "all" || letters.includes(key.toLowerCase());
  if (target.matches("[role=slider], [type=range]") && !target.closest(".dtviz-player")) return key.length > 1;
  return key === " " && target.matches("button, a, select, summary, input") && !clicked.has(target);
}

/** Controls that got the focus from a pointer. Space on one of them plays; it does not press it again. */
const clicked = new WeakSet();
let pointing = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  pointing = false;
  const player = players.find(({ root }) => root.checkVisibility?.() ?? true);
  if (!player || event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof Element)) return;
  if (dialogIsOpen()) return;
  if (event.key === "Escape")
    return player.transport.menu.close() || player.guides.some((one) => one.escape?.()) || player.presenter.escape();
  const named = player.presenter.shortcuts.find(({ ariaKeyShortcuts }) => ariaKeyShortcuts === event.key.toUpperCase());
  const action = named ? () => named.click() : ACTIONS[event.key];
  if (!action || isTaken(event.target, event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (player.presenter.interrupted && player.presenter.presenting) player.presenter.fillScreen();
  action(player, event);
}

window.addEventListener("keydown", onKey, true);
window.addEventListener("pointerdown", () => (pointing = true), true);
// A menu keeps the focus after a choice is clicked, and would take the next keys as typing.
window.addEventListener(
  "pointerup",
  ({ target }) => {
    if (!(target instanceof Element) || !target.closest("[role=listbox]:not([aria-multiselectable=true])")) return;
    setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector("[role=combobox]:focus"))?.blur(), 50);
  },
  true,
);
window.addEventListener("focusin", ({ target }) => target && (pointing ? clicked.add(target) : clicked.delete(target)));

/**
 * Start steering a player.
 * @param {Player} player
 * @returns {() => void} Stops it.
 */
export function listen(player) {
  const others = () => players.filter((other) => other !== player);
  const prefer = () => (players = [player, ...others()]);
  players.push(player);
  player.root.addEventListener("pointerdown", prefer);
  player.root.addEventListener("focusin", prefer);
  listenForSwipes(player);
  return () => (players = others());
}

/**
 * Whether a swipe on an element would scroll it, or something around it.
 * @param {Element | null} element
 * @param {Element} root
 * @returns {boolean}
 */
function scrollsSideways(element, root) {
  if (!element || element === root) return false;
  const scrolls = element.scrollWidth > element.clientWidth + 1 && getComputedStyle(element).overflowX === "auto";
  return scrolls || scrollsSideways(element.parentElement, root);
}

/** @param {Player} player */
function listenForSwipes(player) {
  /** @type {Touch | null} */
  let start = null;
  player.root.addEventListener(
    "touchstart",
    ({ target, touches }) => {
      const dragsSideways = /** @type {Element} */ (target).closest("[data-drags], .dtviz-transport");
      start =
        dragsSideways || scrollsSideways(/** @type {Element} */ (target), player.root) || touches.length > 1
          ? null
          : touches[0];
    },
    { passive: true },
  );
  player.root.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const across = end.clientX - start.clientX;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(end.clientY - start.clientY))) {
      player.step(-Math.sign(across));
    }
  });
}

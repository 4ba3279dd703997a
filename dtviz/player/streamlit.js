// The player as a Streamlit component. Stepping never reaches Python: only the address bar follows it.

import { releaseAddress, showInAddress } from "./address.js";
import { el } from "./dom.js";
import { waitsForEdits } from "./edit/editor.js";
import { mount } from "./index.js";
import { drawPlots } from "./plots.js";
import { afterPress } from "./pressing.js";
import { moveTo, resting } from "./resting.js";
import { onPage } from "./stored.js";
import { pointAtLoss } from "./surround.js";

/** @typedef {{id: string, series?: string, start: string, ready: Promise<import("./index.js").Player>, stop: AbortController}} Slot */

/** A parcel starts with its id and its start. */
const [HEAD, HEAD_BYTES] = [/^\{"id":"(\w+)"(?:,"start":(\{[^{}]*\}),"page")?/, 1000];

/** @type {WeakMap<HTMLElement, Slot>} */
const slots = new WeakMap();
/** Where each series of storyboards was left, so a page switch or another tie keeps its place. @type {Map<string, Params>} */
const places = new Map();

/** When the edit that Python has yet to answer was sent, or 0. */
let edited = 0;
/** Whether Back or Forward was the visitor's last move. That entry's address has a frame of its own. */
let returned = false;
/** Whether the frame being drawn is Python's own choice. Told of that, Python would undo a setting typed since. */
let movedByPython = false;

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
// Not awaited here: Safari mishandles a top-level `await` in a module that is imported twice.
export const styled = new Promise((onload, onerror) => {
  const link = el("link", "", { rel: "stylesheet", href: beside("player.css") });
  document.head.append(Object.assign(link, { onload, onerror }));
});

/**
 * Streamlit calls this again for new data or a new theme, and calls its result when the component goes.
 * @param {{parentElement: HTMLElement, data: Uint8Array, setTriggerValue: (name: string, value: object) => void}} component
 */
export function render({ parentElement, data, setTriggerValue }) {
  const decoder = new TextDecoder();
  const [, id, start = "{}"] = HEAD.exec(decoder.decode(data.subarray(0, HEAD_BYTES))) ?? [];
  const dark = isDark(parentElement);
  const before = slots.get(parentElement);
  if (before?.id === id) {
    // Settings can move a frame that is part of the study. While Python has yet to hear of a step, its place is old.
    const set = start !== before.start && !resting.turn;
    before.ready.then((player) => {
      if (set && player.context.board.page?.reports) {
        movedByPython = true;
        player.go(player.scene.find(JSON.parse(start)));
      }
      player.setDark(dark);
    });
    slots.set(parentElement, { ...before, start });
  } else {
    /** @type {Parcel} */
    const parcel = JSON.parse(decoder.decode(data));
    const board = { ...parcel.board, page: parcel.page };
    const stop = before?.stop ?? new AbortController();
    if (!before) fillWindow(parentElement, stop.signal);
    // A press that the new player's start does not hold is passed on. So is one that ended the typing which brought it.
    const typed = before?.series !== board.page?.series && onPage.staleUntil > Date.now();
    const since = edited || (typed ? onPage.staleSince : Date.now());
    const host = hostFor(parcel, dark, (message) => setTriggerValue("message", { ...message, resting }));
    releaseAddress();
    const released = new Promise((done) => afterPress(() => done(null)));
    const ready = Promise.all([before?.ready, styled, released]).then(async ([previous]) => {
      const player = await mount(parentElement, board, host, previous);
      if (previous?.lastPress && previous.lastPress.at >= since) previous.lastPress.again(player);
      return player;
    });
    onPage.mounted = ready;
    slots.set(parentElement, { id, start, ready, stop, series: board.page?.series });
  }
  const slot = slots.get(parentElement);
  return () => {
    // A call that was overtaken while this module loaded is cleaned up after its successor has run.
    if (slots.get(parentElement) !== slot) return;
    slots.delete(parentElement);
    slot?.stop.abort();
    slot?.ready.then((player) => player.destroy());
    releaseAddress();
  };
}

/**
 * Plots that do not step.
 * @param {{parentElement: HTMLElement, data: Uint8Array}} component
 */
export function plots({ parentElement, data }) {
  return drawPlots(parentElement, JSON.parse(new TextDecoder().decode(data)), styled);
}

/**
 * @param {Parcel} parcel
 * @param {boolean} dark
 * @param {Host["send"]} send
 * @returns {Host}
 */
function hostFor({ page, start }, dark, send) {
  const { series = "", reports = false } = page ?? {};
  let told = "";
  // A link's frame comes before the one that the visitor had left.
  const visit = `${series} ${page?.followed}`;
  // An edited table is another series, and Python has passed the place on to it.
  const left = edited || returned ? undefined : places.get(visit);
  [edited, returned] = [0, false];
  // Scores can bring a new storyboard before Python has heard of a step, and its place is then old.
  const unheard = resting.turn && resting.series === series ? resting.place : {};
  return {
    dark,
    send: (message) => {
      pointAtLoss();
      if (waitsForEdits(message)) return;
      if ("type" in message) edited = message.type === "edit" ? Date.now() : 0;
      // The next tab has other parameters, and this one's must not be written back over them.
      if ("type" in message && message.type === "tab") releaseAddress();
      send?.({ ...message, series });
    },
    start: reports ? { ...left, ...start, ...unheard } : (left ?? start),
    settings: start,
    moved: (place) => {
      const own = !movedByPython;
      movedByPython = false;
      places.set(visit, place);
      if (told === JSON.stringify(place)) return;
      if (!page?.standsIn) showInAddress(place);
      if (reports && told && own) moveTo(series, place, send);
      told = JSON.stringify(place);
    },
  };
}

/**
 * Give the player the height that the page leaves below whatever stands above it.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
function fillWindow(element, signal) {
  const page = element.closest(".st-key-frame") ?? document.body;
  const measure = () => {
    const above = element.getBoundingClientRect().top - page.getBoundingClientRect().top;
    element.style.setProperty("--dtviz-height", `calc(100dvh - var(--dtviz-header) - ${Math.ceil(above) + 9}px)`);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(page);
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}

/** @param {HTMLElement} element */
export function isDark(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  return parseInt(background.slice(3, 5), 16) < 128;
}

window.addEventListener("popstate", () => (returned = true));
window.addEventListener("pointerdown", () => (returned = false), true);

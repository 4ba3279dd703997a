// The teacher's second window: her notes, the next stop and the time.

import { el, fill } from "../../player/dom.js";
import { inTab } from "../../player/stored.js";

/** The window's name, and the key under which the tab knows after a reload that it is open. */
const NAME = "dtviz-notes";

/** @type {Window | null} */
let opened = null;

/**
 * False if the browser blocks it. A clicker's keys work in either window.
 * @param {string} title
 * @param {(by: number) => void} step
 */
export function openNotes(title, step) {
  opened = window.open("", NAME, "popup,width=900,height=620");
  if (!opened) return false;
  const page = opened.document;
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")].filter((link) =>
    link.outerHTML.includes("dtviz"),
  );
  fill(page.head, el("title", "", title), ...sheets.map((link) => link.cloneNode(true)));
  page.body.className = "dtviz-notes-window";
  page.onkeydown = (event) => {
    const by = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  return true;
}

export const notesAreOpen = () => Boolean(opened && !opened.closed);

/** Whether the window was open when the page was reloaded. Only the first call can say yes. */
export const notesWereOpen = () => Boolean(inTab(NAME, ""));
addEventListener("pagehide", () => inTab(NAME, notesAreOpen() ? "open" : ""));

/**
 * @param {HTMLElement[]} now
 * @param {HTMLElement[]} next
 */
export function showNotes(now, next) {
  if (!opened || opened.closed) return;
  const clock = el("time");
  const tick = () => (clock.textContent = new Date().toLocaleTimeString(undefined, { timeStyle: "short" }));
  const timer = setInterval(() => (clock.isConnected && notesAreOpen() ? tick() : clearInterval(timer)), 1000);
  tick();
  fill(opened.document.body, el("main", "", ...now), el("aside", "", clock, ...next));
}

export function closeNotes() {
  opened?.close();
}

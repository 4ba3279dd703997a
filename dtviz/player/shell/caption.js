// The headline and the sentence under it, which screen readers hear at every step.

import { el, fill, patch } from "../dom.js";
import { grouped } from "../text.js";

/**
 * @param {Board} board
 * @param {HTMLElement | undefined} aside
 */
export function captionView(board, aside) {
  const headline = el("h2", "headline");
  const detail = el("p", "detail");
  const words = el("div", "narration", { "aria-live": "polite", "aria-atomic": "true" }, headline, detail);
  /** @type {Frame | null} */
  let shown = null;
  return {
    element: el("div", "caption", words, aside),
    /** @param {Frame} frame */
    show(frame) {
      if (frame.headline === shown?.headline && frame.detail === shown.detail) return;
      shown = frame;
      const [text, accent] = [frame.headline, frame.accent ?? ""].map((part) => grouped(part, board));
      const at = accent ? text.lastIndexOf(accent) : -1;
      if (at < 0) patch(headline, text);
      else patch(headline, text.slice(0, at), el("span", "accent", accent), text.slice(at + accent.length));
      headline.title = text;
      fill(detail, grouped(frame.detail, board));
    },
  };
}

/**
 * On a phone the page scrolls, and the answer to a press far down it is at the top.
 * @param {Context} context
 */
export function scrollToCaption({ root }) {
  root.querySelector(".dtviz-narration")?.scrollIntoView({ block: "nearest" });
}

// The other views of a page, as pills beside the headline.

import { button, el } from "../dom.js";
import { scrollToCaption } from "./caption.js";

/** @param {Context} context */
export function tabsView(context) {
  const { board, host } = context;
  const open = (/** @type {string} */ name) => {
    scrollToCaption(context);
    host.send?.({ type: "tab", name });
  };
  const tabs = board.page?.tabs ?? [];
  const pill = (/** @type {[string, string, boolean]} */ [name, label, current]) =>
    button("phase", { "aria-current": current && "page" }, () => open(name), label);
  return tabs.length ? el("div", "phases", ...tabs.map(pill)) : undefined;
}

/** Frames that a link names by their number, from 1. */
export const numbered = {
  place: (/** @type {number} */ frame) => ({ step: frame ? String(frame + 1) : "" }),
  find: (/** @type {Params} */ { step }) => (/^\d+$/.test(step ?? "") ? Number(step) - 1 : -1),
};

// A stop with no storyboard: the words, tables and plots of its page.

import { el } from "../../player/dom.js";
import { drawPlots } from "../../player/plots.js";
import { store, storedNotes } from "../../player/stored.js";

/** So few pixels at a page's end hold nothing to read. */
const MARGIN = 24;
/** What is typed on a stop is stored under this, so that the room does not see the teacher's own answers. */
const PROJECTED = "projected.";

/** Nor does it see those of her rehearsal. */
export function forgetAnswers() {
  for (const key of Object.keys(storedNotes())) if (key.includes(`.${PROJECTED}`)) store(key, "");
}

/**
 * @param {Context<CardBoard>} context
 * @returns {Scene}
 */
export function createScene({ board, host }) {
  const sheet = el("div", "card-page", { tabindex: 0 });
  const drawn = board.parts.map(async (part) => {
    const parentElement = sheet.appendChild(el("div"));
    // Python has escaped all of the user's text in it.
    if ("html" in part) parentElement.innerHTML = part.html;
    else if ("plots" in part) drawPlots(parentElement, part.plots, Promise.resolve());
    else
      (await import(`../../${part.module}.js`))[part.function]({
        parentElement,
        data: part.data,
        prefix: host.send || host.still ? PROJECTED : "",
      });
  });
  const takeStep = (/** @type {number} */ by) => {
    const left = by > 0 ? sheet.scrollHeight - sheet.clientHeight - sheet.scrollTop : sheet.scrollTop;
    if (left > MARGIN) sheet.scrollBy(0, by * 0.85 * sheet.clientHeight);
    return left > MARGIN;
  };
  return {
    takeStep,
    stage: el("div", "stage", sheet),
    show: () => Promise.all(drawn),
    place: () => ({}),
    find: () => 0,
  };
}

// Several panels in the room of one. The others wait behind their names until they are asked for.

import { button, el, set } from "../dom.js";
import { arranged } from "../shell/arranged.js";

/**
 * @param {Context} context
 * @param {number} weight Its share of the space beside its neighbours.
 * @param {[string, {element: HTMLElement}][]} cards Each panel, with its name.
 */
export function deck({ board, redraw }, weight, cards) {
  const show = (/** @type {number} */ top) => {
    arranged.decks.set(board.scene, top);
    for (const [at, [, { element }]] of cards.entries()) {
      set(element, { "data-under": at !== top });
      set(tabs[at], { "aria-pressed": String(at === top) });
    }
    redraw();
  };
  const tabs = cards.map(([label], at) => button("deck-tab", {}, () => show(at), label));
  const panels = cards.map(([, { element }]) => element);
  queueMicrotask(() => show(Math.min(arranged.decks.get(board.scene) ?? 0, cards.length - 1)));
  return el("div", "column deck", { style: `--weight: ${weight}` }, el("div", "deck-tabs", {}, ...tabs), ...panels);
}

// Several panels in the room of one. The others wait behind their names until they are asked for.

import { button, el, fill, set } from "../dom.js";
import { arranged } from "../shell/arranged.js";

/** @typedef {{element: HTMLElement}} Card */

/** A link's `panel` names a card by its `data-panel`. */
const kindOf = (/** @type {Card} */ { element }) => element.dataset.panel ?? "";

/**
 * Whether a panel can be seen, and so is worth drawing. It reads no layout.
 * @param {Card} panel
 */
export function onScreen({ element }) {
  return element.matches("[data-enlarged], :not([data-under], [data-off])");
}

/**
 * @param {Context} context
 * @param {number} weight Its share of the space beside its neighbours.
 * @param {[string, Card][]} cards Each panel, with its name.
 */
export function deck(context, weight, cards) {
  return new Deck(context, weight, cards);
}

export class Deck {
  /**
   * @param {Context} context
   * @param {number} weight
   * @param {[string, Card][]} cards
   */
  constructor(context, weight, cards) {
    this.context = context;
    this.cards = cards.map(([, card]) => card);
    /** Whether the scene turns the cards, so that holding one up means something. */
    this.follows = false;
    this.tabs = cards.map(([label, card]) =>
      button("deck-tab", { "aria-keyshortcuts": card.element.dataset.key }, () => this.press(card), label),
    );
    const panels = this.cards.map(({ element }) => element);
    const tabs = el("div", "deck-tabs", {}, ...this.tabs);
    this.element = el("div", "column deck", { style: `--weight: ${weight}` }, tabs, ...panels);
    const linked = context.host.start?.panel;
    if (linked && !arranged.decks.has(context.board.scene)) this.held = linked;
    // A card that is enlarged, or shown again, has yet to be drawn.
    for (const panel of panels) context.watch(panel);
    this.turn();
  }

  /** The card that the viewer has asked for, or "". */
  get held() {
    const kind = arranged.decks.get(this.context.board.scene);
    return this.cards.map(kindOf).find((one) => one === kind) ?? "";
  }

  set held(kind) {
    arranged.decks.set(this.context.board.scene, kind);
  }

  /** @param {Card} card */
  press(card) {
    this.held = this.held === kindOf(card) ? "" : kindOf(card);
    if (!this.follows) this.turn();
    this.context.redraw();
  }

  /**
   * Bring up the card that a frame speaks of, unless the viewer holds another.
   * @param {Card} card
   * @param {boolean} [needed] The frame cannot do without it.
   */
  follow(card, needed = false) {
    this.follows = true;
    this.turn(card, needed);
  }

  /**
   * @param {Card} [suggested]
   * @param {boolean} [needed]
   */
  turn(suggested, needed = false) {
    const { translate } = this.context;
    const held = this.cards.find((card) => kindOf(card) === this.held);
    const top = [needed ? suggested : held, suggested, ...this.cards].find(
      (card) => card && !card.element.hasAttribute("data-off"),
    );
    set(this.element, { "data-top": top && kindOf(top), "data-held": Boolean(held) });
    for (const [at, card] of this.cards.entries()) {
      set(card.element, { "data-under": card !== top });
      set(this.tabs[at], {
        "aria-pressed": String(card === top),
        "data-held": this.follows && card === held,
        title: this.follows && translate(card === held ? "free_card" : "hold_card"),
      });
    }
  }

  /**
   * @param {Card} card
   * @param {string} label
   */
  rename(card, label) {
    fill(this.tabs[this.cards.indexOf(card)], label);
  }
}

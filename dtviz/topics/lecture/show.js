// Giving a lecture: one stop after another, by two keys, with every storyboard already in the browser.

import { button, el, set } from "../../player/dom.js";
import { workbench } from "../../player/edit/editor.js";
import { mount } from "../../player/index.js";
import { translator } from "../../player/text.js";
import { closeNotes, notesAreOpen, notesWereOpen, openNotes, showNotes } from "./notes.js";
import { Poll } from "./poll.js";
import { randomName } from "./room.js";
import { boardOf, keyOf, questionOf, spanOf } from "./script.js";
import { stillOf } from "./stills.js";
import { toast } from "./toast.js";

/** A player's messages that change nothing that a stop shows. */
const UNHEARD = [undefined, "pace", "finished", "draw"];

/** A title that leaves room for a frame's own headline. */
const brief = (/** @type {string} */ title) => (title.length > 40 ? `${title.slice(0, 39)}…` : title);

/**
 * @typedef {object} Venue What the page around a show gives it.
 * @property {boolean} dark
 * @property {(stop: number) => void} moved Gets each stop's number, from 1.
 * @property {(message: object) => void} [send] Reaches Python.
 * @property {boolean} [room] Whether phones can vote.
 * @property {() => void} [leave] Ends the show.
 */

export class Show {
  /**
   * @param {HTMLElement} parent
   * @param {Deck} deck
   * @param {Lecture} lecture
   * @param {Venue} venue
   */
  constructor(parent, deck, { stop: stops }, venue) {
    this.element = parent.appendChild(el("div", "show", { "data-offline": !venue.send }));
    this.deck = deck;
    this.stops = stops;
    this.venue = venue;
    this.translate = translator(deck);
    this.at = 0;
    /** The script's own frames in this stop, and the one that it has come to. The teacher may be elsewhere. */
    this.span = { first: 0, last: 0 };
    this.cursor = 0;
    /** Whether the player shows another scene than the stop's, whose frames `span` and `cursor` still count. */
    this.away = false;
    /** The link that the player shows, and the name of the change that Python is working out. */
    this.link = this.turn = "";
    /** @type {import("../../player/index.js").Player | null} */
    this.player = null;
    /** @type {Poll | null} */
    this.poll = null;
    /** Presses take their turns, so none is lost while a stop opens. @type {Promise<unknown>} */
    this.steps = Promise.resolve();
    if (notesWereOpen()) this.openNotes();
    const boards = [...Object.values(deck.parcels).map(({ board }) => board), { topic: "lecture", scene: "card" }];
    for (const { topic, scene } of boards) import(`../${topic}/${scene}.js`);
  }

  /** @param {() => unknown} action */
  enqueue(action) {
    this.steps = this.steps.then(action).catch(reportError);
    return this.steps;
  }

  /** @param {number} at */
  goTo(at) {
    return this.enqueue(() => this.open(Math.max(0, Math.min(at, this.stops.length - 1))));
  }

  /**
   * @param {number} at
   * @param {boolean} [fromBehind] Whether to start at its last frame.
   * @param {boolean} [asks] Whether to start with its question.
   */
  async open(at, fromBehind = false, asks = !fromBehind) {
    const stop = this.stops[at];
    let sight = this.deck.sights[keyOf(stop)];
    Object.assign(this, { at, link: stop.link, turn: "", away: false });
    let player = await this.play(boardOf(this.deck, sight, Boolean(this.venue.send)), sight.start);
    if (spanOf(player, sight).fault === "no_place") {
      sight = { ...sight, name: "", start: {}, problem: this.translate("no_place") };
      player = await this.play(boardOf(this.deck, sight, false), {});
    }
    this.span = spanOf(player, sight);
    player.frame = this.cursor = fromBehind ? this.span.last : this.span.first;
    const [question, kind] = questionOf(player.scene, stop, this.cursor);
    if (question && asks) this.poll?.ask(question, kind);
    player.redraw();
    this.venue.moved(at + 1);
    this.tellNotes();
  }

  /**
   * @param {Board} board
   * @param {Params} start
   */
  async play(board, start) {
    const { dark, send } = this.venue;
    const pass = (/** @type {{type?: string}} */ message) => {
      if (UNHEARD.includes(message.type)) return;
      // Another tree would end the question, with its votes still unseen.
      const { player, poll } = this;
      if (player && poll?.asked && poll.asked.phase !== "told")
        return toast(player.root, this.translate("still_asked"));
      this.turn = randomName();
      send?.({ type: "detour", turn: this.turn, link: this.link, message });
    };
    this.poll?.destroy();
    const host = { dark, start, send: send && pass, steered: true, guides: [this.guide.bind(this)] };
    this.player = await mount(this.element, board, host, this.player);
    return this.player;
  }

  /**
   * Show what Python has made of a change to the stop.
   * @param {Deck & {turn: string}} answer
   */
  detour({ turn, sights, parcels }) {
    this.enqueue(async () => {
      const [[key, sight] = []] = Object.entries(sights);
      const before = this.player;
      if (!before || !key || !sight || !turn || turn !== this.turn) return;
      this.turn = "";
      if (!parcels[sight.name]) return toast(before.root, sight.problem || this.translate("broken"));
      const board = boardOf({ ...this.deck, parcels }, sight, true, true);
      const alike = board.scene === before.context.board.scene;
      this.away ||= !alike;
      const kept = this.away ? [] : [this.span.first, this.span.last, this.cursor];
      const [start, end, cursor] = kept.map((at) => before.scene.place(at));
      const place = alike ? before.place() : sight.start;
      this.link = key.trimEnd();
      const { scene, last } = await this.play(board, place);
      if (this.away) return;
      const [first, final, now] = [start, end, cursor].map((one) => Math.min(last, Math.max(0, scene.find(one))));
      scene.find(place);
      this.span = { first, last: final };
      this.cursor = now;
    });
  }

  /**
   * In another scene, the arrows step through that. A clicker, or a step off its end, leads back to the script.
   * @param {number} by
   * @param {boolean} clicked
   */
  async step(by, clicked) {
    const { player, poll, cursor } = this;
    if (player && this.away) {
      if (poll?.step(by)) return;
      if (!clicked && player.frames[player.frame + by]) return player.go(player.frame + by);
      await this.open(this.at, false, false);
      this.player?.go(cursor);
      if (by < 0) return;
    }
    await this.advance(by);
  }

  /** @param {number} by */
  async advance(by) {
    const { player, poll, span } = this;
    if (!player || !poll || poll.closeSign()) return;
    if (!poll.asked && player.scene.takeStep?.(by)) return;
    const told = poll.asked?.question.frames[1];
    if (told !== undefined) {
      if (await poll.advance(by)) return;
      // A question is asked at an earlier frame than that of its stop, which the room has yet to see.
      if (by > 0 && poll.from === span.first && told < span.first)
        return this.link === this.stops[this.at].link ? this.open(this.at, false, false) : player.go(span.first);
      // A question that she asked off the script leads back to where she was.
      if (by < 0 && poll.from !== span.first) return player.go(poll.from);
      this.cursor = by > 0 ? Math.max(poll.from, told) : poll.from;
      this.cursor = Math.max(span.first, Math.min(this.cursor, span.last));
    } else if (span.first <= player.frame && player.frame <= span.last) this.cursor = player.frame;
    else if (by < 0) return player.go(this.cursor);
    const next = this.cursor + by;
    if (span.first <= next && next <= span.last) {
      player.frame = this.cursor;
      player.go(next);
      this.cursor = player.frame;
    } else if (this.stops[this.at + by]) await this.open(this.at + by, by < 0);
    else if (by > 0) toast(player.root, this.translate("the_end"));
  }

  /**
   * @param {import("../../player/index.js").Player} player
   * @returns {Guide}
   */
  guide(player) {
    const { translate, venue, stops } = this;
    const [stop, poll] = [stops[this.at], new Poll(player, translate, Boolean(venue.room))];
    this.poll = poll;
    const titles = stops.map((one, at) => el("option", "", { selected: at === this.at }, this.titleOf(one, at)));
    const menu = el("select", "select stop-menu", { "aria-label": translate("stops") }, ...titles);
    menu.addEventListener("change", () => this.goTo(menu.selectedIndex));
    const notes = () => (this.openNotes() ? this.tellNotes() : toast(player.root, translate("blocked")));
    const buttons = [
      menu,
      venue.room && button("button", {}, () => poll.toggleSign(), translate("join_short")),
      venue.send && button("button", { "aria-keyshortcuts": "N" }, notes, translate("notes_window")),
      venue.leave && button("button", {}, venue.leave, translate("end_show")),
    ];
    let { frames } = player;
    const isOwn = (/** @type {number} */ frame) =>
      frame === this.span.first || Boolean(poll.asked && poll.from === this.span.first);
    return {
      buttons: buttons.flatMap((one) => one || []),
      menu: poll.menu,
      step: (by, clicked) => Boolean(this.enqueue(() => this.step(by, clicked))),
      caption: (frame, own) => {
        const { title, text } = isOwn(frame) && this.link === stop.link ? stop : { title: "", text: "" };
        const said = poll.caption(frame, own) ?? own;
        set(player.root, { "data-own-title": Boolean(title), "data-own-text": Boolean(text) });
        if (player.context.board.scene === "card" && own.detail) return own;
        const later = stop.title && !this.away && this.span.first < frame && frame <= this.span.last;
        return {
          ...said,
          headline: title || (later ? `${brief(stop.title ?? "")} · ${said.headline}` : said.headline),
          accent: title ? "" : said.accent,
          detail: text || said.detail,
        };
      },
      show: (frame) => {
        // Another pace has other frames.
        if (frames !== player.frames && !this.away) this.span = spanOf(player, this.deck.sights[keyOf(stop)]);
        frames = player.frames;
        return poll.show(frame);
      },
      escape() {
        if (poll.closeSign() || player.presenter.closeOne()) return true;
        if (!player.presenter.presenting) venue.leave?.();
        return false;
      },
      destroy: () => poll.destroy(),
    };
  }

  /**
   * @param {Stop} stop
   * @param {number} at
   */
  titleOf({ title }, at) {
    const place = this.translate("stop_of", { number: at + 1, total: this.stops.length });
    return title ? `${place}: ${title}` : place;
  }

  openNotes() {
    return openNotes(this.translate("notes_window"), (by) => this.enqueue(() => this.step(by, true)));
  }

  async tellNotes() {
    if (!notesAreOpen()) return;
    const { at, stops, translate } = this;
    const [stop, next] = [stops[at], stops[at + 1]];
    const now = [el("h1", "", this.titleOf(stop, at)), el("p", "notes-text", stop.notes || translate("no_notes"))];
    showNotes(now, []);
    const still = next && (await stillOf(this.deck, next, false));
    if (at !== this.at) return;
    const coming = still
      ? [
          el("h2", "", translate("up_next")),
          el("p", "", next.title || next.question || still.caption.headline),
          still.picture(),
        ]
      : [el("h2", "", translate("the_end"))];
    showNotes(now, coming);
  }

  /** @param {boolean} dark */
  setDark(dark) {
    this.venue.dark = dark;
    this.player?.setDark(dark);
  }

  destroy() {
    if (this.player?.presenter.presenting) this.player.presenter.toggle();
    this.player?.destroy();
    this.element.remove();
    workbench.on = false;
    closeNotes();
  }
}

// A question to the room, by the clicker's two keys: open, then the votes, then the answer. Back at the votes asks again.

import { button, el, fill, set } from "../../player/dom.js";
import { inTab } from "../../player/stored.js";
import { Ballot } from "./ballot.js";
import { randomName, room } from "./room.js";
import { toast } from "./toast.js";

const REFRESH_MILLISECONDS = 300;
/** In the tab's own storage: the question on screen, so that a reload keeps its votes. */
const KEPT = "dtviz-question";

/** Many nodes have the same prompt and options, but not the same scores as well. */
const identity = (/** @type {Question} */ { prompt, options, key, notes, frames }) =>
  JSON.stringify([prompt, options, key, notes, frames]);

/** @typedef {Pick<Asked, "phase" | "round" | "earlier" | "tallies"> & {about: string, kind: string, subject?: number | null}} Kept */

/** What the tab kept, which it then forgets. @returns {Kept | null} */
const takeKept = () => JSON.parse(inTab(KEPT, "") || "null");

/**
 * @typedef {object} Asked
 * @property {Question} question
 * @property {"open" | "closed" | "told"} phase
 * @property {string} round The name of the latest.
 * @property {string[]} earlier The names of those before it.
 * @property {Record<string, number>[]} tallies Of the rounds that are closed.
 * @property {Ballot} ballot
 * @property {ReturnType<NonNullable<Question["picture"]>> | undefined} picture
 * @property {HTMLElement} floor Holds the stage and the ballot.
 */

export class Poll {
  /**
   * @param {import("../../player/index.js").Player} player
   * @param {Translate} translate
   * @param {boolean} live Whether phones can vote.
   */
  constructor(player, translate, live) {
    this.player = player;
    this.translate = translate;
    this.live = live;
    /** @type {Asked | null} */
    this.asked = null;
    /** Its kind, and the frame and the place that it was asked from. */
    this.kind = "";
    this.from = 0;
    /** @type {Params} */
    this.place = {};
    this.steps = Promise.resolve();
    this.watches = 0;
    this.sign = el("div", "join", { hidden: true });
    this.sign.addEventListener("click", () => this.escape());
    const kinds = Object.keys(player.scene.questions ?? {});
    const item = (/** @type {string} */ key, /** @type {() => void} */ action, shortcut = "") =>
      button("menu-item", { "aria-keyshortcuts": shortcut || null }, action, translate(key));
    this.menu = el(
      "div",
      "menu-group",
      ...kinds.map((kind, at) => item(`ask_${kind}`, () => this.askKind(kind), "QT"[at])),
      live && item("join", () => this.toggleSign(), "R"),
      live && item("tallies", () => this.download()),
    );
  }

  /** @param {string} kind */
  askKind(kind) {
    const question = this.player.scene.questions?.[kind]?.(
      this.asked ? this.from : this.player.frame,
      this.asked?.question.subject,
    );
    if (question) this.ask(question, kind);
    else toast(this.player.root, this.translate("nothing_to_ask"));
  }

  /** After a reload, the question that was on screen. If this frame has no such question, the phones stop waiting. */
  resume() {
    const { player } = this;
    const kept = this.asked ? null : takeKept();
    if (!kept) return;
    const question = player.scene.questions?.[kept.kind]?.(player.frame, kept.subject);
    if (question && identity(question) === kept.about) this.ask(question, kept.kind, kept);
    else this.release();
  }

  /**
   * @param {Question} question
   * @param {string} kind
   */
  ask(question, kind, kept = this.asked ? null : takeKept()) {
    const { player } = this;
    if (!this.asked) Object.assign(this, { from: player.frame, place: player.place() });
    this.end();
    const votable = this.live && (question.options.length > 0 || question.input === "type");
    const [ballot, picture, floor] = [
      new Ballot(question, this.translate, votable),
      question.picture?.(),
      el("div", "floor"),
    ];
    player.scene.stage.replaceWith(floor);
    fill(floor, player.scene.stage, picture?.element, ballot.element);
    set(player.scene.stage, { hidden: Boolean(picture) });
    this.kind = kind;
    const before = kept?.about === identity(question) ? kept : null;
    const { phase = "open", round = randomName(), earlier = [], tallies = [] } = before ?? {};
    this.asked = { question, phase, round, earlier, tallies, ballot, picture, floor };
    this.turn(phase);
  }

  /** @param {Asked["phase"]} phase */
  async turn(phase) {
    const { asked, player } = this;
    if (!asked) return;
    const { question, round, earlier } = asked;
    const { prompt, options, input, isRight, frames } = question;
    const wasOpen = asked.phase === "open";
    if (room.state && phase === "open") room.state.voted = 0;
    const given = input === "type" ? Object.keys(Object.assign({}, ...asked.tallies)) : [...options.keys()].map(String);
    const answer =
      phase === "told" && isRight ? { right: given.filter(isRight), key: question.key } : { right: null, key: "" };
    const { language } = player.context.board;
    const { headline: step } = player.frames[frames[0]];
    const told =
      asked.ballot.live && room.direct({ phase, round, earlier, prompt, step, options, input, language, ...answer });
    if (phase === "closed" && wasOpen) {
      await told;
      if (told && !room.away && room.state?.voted) asked.tallies.push(room.state.tally);
      return;
    }
    asked.phase = phase;
    player.frame = frames[phase === "told" ? 1 : 0];
    player.redraw();
    this.watch();
  }

  /**
   * One press. False if it leads out of the question, at either end.
   * @param {number} by
   */
  async advance(by) {
    const { asked } = this;
    if (!asked) return false;
    const { phase, tallies, question } = asked;
    if (phase === "open" && (by > 0 || tallies.length)) {
      const before = tallies.length;
      await this.turn("closed");
      asked.phase = "closed";
      if (tallies.length > before || by < 0) this.player.redraw();
      else if (question.isRight) await this.turn("told");
      else return this.end();
    } else if (phase === "closed" && by > 0 && question.isRight) await this.turn("told");
    else if (by < 0 && phase === "told" && tallies.length) await this.turn("closed");
    else if (by < 0 && phase !== "open") {
      asked.earlier.push(asked.round);
      asked.round = randomName();
      await this.turn("open");
    } else return this.end();
    return true;
  }

  /**
   * Outside a lecture, the replay carries on from where the question was asked.
   * @param {number} by
   */
  step(by) {
    if (this.closeSign()) return true;
    if (!this.asked) return false;
    this.steps = this.steps.then(async () => {
      const told = this.asked?.question.frames[1];
      if (told === undefined) this.player.step(by);
      else if (!(await this.advance(by))) this.player.go(by > 0 ? Math.max(this.from, told) + 1 : this.from);
    });
    return true;
  }

  /**
   * @param {number} _
   * @param {Frame} own
   */
  caption(_, own) {
    const { question } = this.asked ?? {};
    return question?.picture ? { ...own, headline: question.prompt, accent: "", detail: "" } : null;
  }

  /** @param {number} frame */
  show(frame) {
    const { asked } = this;
    if (!asked) return;
    const { question, phase, tallies, ballot, picture } = asked;
    // Going to a frame in any other way leaves the question.
    if (frame === this.player.frame && !question.frames.includes(frame) && question.isRight && this.kind !== "own")
      return this.end();
    const { round, earlier } = asked;
    inTab(
      KEPT,
      JSON.stringify({
        about: identity(question),
        kind: this.kind,
        subject: question.subject,
        phase,
        round,
        earlier,
        tallies,
      }),
    );
    const votes = { rounds: phase === "open" ? [] : tallies, told: phase === "told" };
    set(this.player.root, { "data-poll": phase, "data-pictured": Boolean(picture) });
    ballot.show(votes, phase === "open", tallies.length + 1);
    return picture?.show(votes);
  }

  /** Keep the counts fresh, for as long as any is on screen. */
  async watch() {
    const watch = ++this.watches;
    while (watch === this.watches && (!this.sign.hidden || (this.asked?.phase === "open" && this.asked.ballot.live))) {
      await room.refresh();
      const { asked } = this;
      if (asked?.phase === "open") asked.ballot.show({ rounds: [], told: false }, true, asked.tallies.length + 1);
      this.showSign();
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
    }
  }

  toggleSign() {
    if (this.closeSign()) return;
    this.sign.hidden = false;
    this.player.root.append(this.sign);
    room.orders = { ...room.orders, language: this.player.context.board.language };
    room.direct();
    this.watch();
  }

  showSign() {
    const [{ translate, sign }, { qr, address, phones = 0 }] = [this, room.state ?? { phones: 0 }];
    const count = room.away ? translate("room_away") : translate("phones", { count: phones });
    if (sign.hidden || sign.lastChild?.textContent === count) return;
    const code = qr && el("img", "", { src: qr, alt: translate("join") });
    fill(sign, el("h3", "", translate("scan")), code, el("p", "strong", address), el("p", "muted", count));
  }

  closeSign() {
    if (this.sign.hidden) return false;
    this.sign.hidden = true;
    return true;
  }

  async download() {
    const response = await room.request("/tallies").catch(() => null);
    if (!response?.ok) return toast(this.player.root, this.translate(response ? "no_tallies" : "room_away"));
    const href = URL.createObjectURL(await response.blob());
    el("a", "", { href, download: "votes.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  escape() {
    if (this.closeSign()) return true;
    if (!this.asked) return false;
    this.end();
    this.player.go(this.from);
    return true;
  }

  end() {
    const { asked, player } = this;
    if (!asked) return false;
    this.asked = null;
    this.release();
    asked.floor.replaceWith(player.scene.stage);
    set(player.scene.stage, { hidden: false });
    set(player.root, { "data-poll": null, "data-pictured": null });
    player.redraw();
    return false;
  }

  release() {
    inTab(KEPT, "");
    if (this.live) room.direct({ phase: "idle", language: this.player.context.board.language });
  }

  destroy() {
    this.closeSign();
    this.end();
  }
}

// The Lecture page as a Streamlit component: the list of stops, and the show that covers it.

import { preferences } from "../../player/shell/preferences.js";
import { store, storedNotes } from "../../player/stored.js";
import { isDark, styled } from "../../player/streamlit.js";
import { forgetAnswers } from "./card.js";
import { Editor } from "./editor.js";
import { keptLecture, keptText, replaceLecture } from "./kept.js";
import { keyOf } from "./script.js";
import { Show } from "./show.js";

const KEY = "lecture.key";
const key = new URL(performance.getEntriesByType("navigation")[0].name).searchParams.get("teacher");
if (key) store(KEY, key);

/** @typedef {{parentElement: HTMLElement, data: Uint8Array, setTriggerValue: (name: string, value: object) => void}} Component */

/** @type {LecturePageView | null} */
let view = null;
let lastOpened = "";

class LecturePageView {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {Component["setTriggerValue"]} */
    this.trigger = () => {};
    this.page = /** @type {LecturePage} */ ({});
    /** The text that `page` was read from, and what Python was last asked for. */
    this.text = this.asked = "";
    this.dark = false;
    /** @type {Show | null} */
    this.show = null;
    /** The stop to present once Python has sent the storyboards. */
    this.wanted = Number(new URLSearchParams(location.search).get("stop")) - 1;
    this.editor = new Editor(this);
    this.refresh = () => this.draw();
    addEventListener("storage", this.refresh);
  }

  get lecture() {
    return this.page.deck.lecture ?? keptLecture();
  }

  /** @param {object} message */
  send(message) {
    this.trigger("message", { lecture: keptText(), [KEY]: storedNotes()[KEY] ?? "", ...message });
  }

  /** @param {Component} component */
  update({ data, setTriggerValue }) {
    const [text, dark] = [new TextDecoder().decode(data), isDark(this.parent)];
    this.trigger = setTriggerValue;
    if (text === this.text && dark === this.dark) return;
    if (text !== this.text) this.page = JSON.parse(text);
    Object.assign(this, { text, dark });
    this.show?.setDark(dark);
    const [name, opened] = this.page.opened;
    const replaces = Boolean(name) && name !== lastOpened;
    const had = keptLecture().stop.length > 0;
    if (replaces) replaceLecture(JSON.parse(opened));
    lastOpened = name || lastOpened;
    if (replaces) this.editor.notice = had ? "replaced" : "";
    this.draw();
  }

  draw() {
    const { page, lecture } = this;
    const missing = lecture.stop.map(keyOf).filter((stop) => !page.deck.sights[stop]);
    const unheard = page.notesHidden && storedNotes()[KEY];
    const asked = JSON.stringify([page.name, missing, unheard, page.opened[0]]);
    if ((missing.length || unheard || page.opened[0]) && asked !== this.asked) this.send({ type: "tell" });
    this.asked = asked;
    if (this.wanted >= 0 && !missing.length && lecture.stop.length) this.start();
    if (!this.show) this.editor.draw();
  }

  /**
   * Full screen has to be asked for within the press.
   * @param {number} at
   */
  present(at) {
    preferences.presenting = true;
    if (!at) forgetAnswers();
    document.documentElement.requestFullscreen?.().catch(() => {});
    this.wanted = at;
    this.draw();
  }

  start() {
    const moved = (/** @type {number} */ stop) => {
      const address = new URL(location.href);
      if (stop) address.searchParams.set("stop", String(stop));
      else address.searchParams.delete("stop");
      history.replaceState(history.state, "", address);
    };
    const leave = () => {
      this.show?.destroy();
      this.show = null;
      moved(0);
      this.draw();
    };
    const { dark, page } = this;
    this.editor.element.remove();
    this.show = new Show(document.body, page.deck, this.lecture, {
      dark,
      moved,
      leave,
      room: page.room,
      send: (message) => this.send(message),
    });
    this.show.goTo(this.wanted);
    this.wanted = -1;
  }

  destroy() {
    removeEventListener("storage", this.refresh);
    this.show?.destroy();
    this.editor.element.remove();
  }
}

/** @typedef {LecturePageView} PageView */

/** Streamlit calls this again for new data or a new theme. @param {Component} component */
export async function render(component) {
  await styled;
  if (view?.parent !== component.parentElement) {
    view?.destroy();
    view = new LecturePageView(component.parentElement);
  }
  const own = view;
  // There is no data while the server waits for the browser's lecture and tables.
  if (component.data) own.update(component);
  const end = () => {
    if (own.parent.isConnected || view !== own) return;
    own.destroy();
    view = null;
  };
  return () => setTimeout(end);
}

/** It comes apart from the lecture's storyboards, so that it need not wait for them. @param {Component} component */
export function detour({ data }) {
  view?.show?.detour(JSON.parse(new TextDecoder().decode(data)));
}

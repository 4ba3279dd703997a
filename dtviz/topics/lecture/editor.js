// The list of a lecture's stops. Every change goes straight into the browser's store.

import { button, el, fill, icon, iconButton, set } from "../../player/dom.js";
import { FONT, translator } from "../../player/text.js";
import { changeLecture, earlierLectures, keptHistory, replaceLecture, retrace } from "./kept.js";
import { keyOf } from "./script.js";
import { stillOf } from "./stills.js";

/** As lecture.py has them. @type {Record<string, number>} */
const MAX_LENGTH = { title: 200, text: 2000, notes: 10_000, question: 500, options: 2400 };
const [MAX_OPTIONS, OPTION_LENGTH] = [12, 200];

export class Editor {
  /** @param {import("./page.js").PageView} view */
  constructor(view) {
    this.view = view;
    this.element = el("div", "player lecture");
    this.element.style.fontFamily = FONT;
    /** @type {Translate} */
    this.translate = () => "";
    /** The key of a sentence about the last change. */
    this.notice = "";
    this.undo = this.redo = el("button");
    /** The stop that is being dragged. */
    this.dragged = -1;
    /** @type {HTMLInputElement | null} */
    this.focused = null;
    /** The own questions that another kind has replaced, by their stop's link. @type {Map<string, Partial<Stop>>} */
    this.setAside = new Map();
  }

  /**
   * @param {(lecture: Lecture) => unknown} alter
   * @param {string} [typing] Names the box that is being typed in, which must stay as it is.
   */
  change(alter, typing = "") {
    this.notice = changeLecture(alter, typing) ? "" : "unkept";
    if (!typing || this.notice) this.view.draw();
    this.showHistory();
  }

  /** @param {Partial<Lecture>} other */
  replace(other) {
    this.notice = replaceLecture(other) ? "" : "unkept";
    this.view.draw();
  }

  toLaterTables() {
    const { sights } = this.view.page.deck;
    this.change(({ stop: stops }) => {
      for (const stop of stops) stop.link = sights[keyOf(stop)]?.later || stop.link;
    });
  }

  /** A line for each lecture that was put aside. */
  earlier() {
    const { translate, view } = this;
    return earlierLectures().map(({ lecture, forget }) => {
      const facts = { title: lecture.title || translate("untitled"), count: lecture.stop.length };
      const remove = () => {
        if (confirm(translate("forget_sure", facts))) forget();
        view.draw();
      };
      return el(
        "p",
        "note",
        `${translate("earlier", facts)} `,
        button("link", {}, () => this.replace(lecture), translate("bring_back")),
        button("link", {}, remove, translate("forget")),
      );
    });
  }

  showHistory() {
    const { past, future } = keptHistory();
    set(this.undo, { "aria-disabled": String(!past.length) });
    set(this.redo, { "aria-disabled": String(!future.length) });
  }

  draw() {
    const { view, element } = this;
    const { page, lecture, dark } = view;
    const translate = translator({ words: { ...page.deck.words, ...page.words } });
    this.translate = translate;
    const [own, some] = [!page.name, lecture.stop.length > 0];
    const action = (/** @type {string} */ key, /** @type {() => void} */ press) =>
      button("button", { "data-name": key }, press, translate(key));
    const retracing = (/** @type {boolean} */ back) => () => {
      retrace(back);
      this.notice = "";
      view.draw();
    };
    [this.undo, this.redo] = [action("undo", retracing(true)), action("redo", retracing(false))];
    const title = own ? this.box("input", "lecture_title", "title", (whole) => whole, "") : el("h2", "", lecture.title);
    const head = el(
      "div",
      "lecture-head",
      title,
      own && this.undo,
      own && this.redo,
      own && some && action("clear", () => this.replace({ title: "", stop: [] })),
      !own && some && action("copy", () => view.send({ type: "copy" })),
      !own && action("share", () => view.send({ type: "share" })),
      some && action("save_export", () => view.send({ type: "export" })),
      some && button("button primary", {}, () => view.present(0), icon("play"), translate("give")),
    );
    const notes = [page.problem, this.notice && translate(this.notice)].map(
      (text) => text && el("p", "stop-fault", { role: "alert" }, text),
    );
    const empty =
      own && !some && el("div", "lecture-how", el("h2", "", translate("how_title")), el("p", "", translate("how")));
    this.focused = element.querySelector(":focus");
    set(element, { "data-theme": dark ? "dark" : "light", lang: page.deck.language });
    const hidden = page.notesHidden && some && el("p", "note", translate("notes_hidden"));
    fill(
      element,
      head,
      ...notes,
      hidden,
      ...(own ? this.earlier() : []),
      empty,
      el("ol", "stops", ...lecture.stop.map((stop, at) => this.card(stop, at, own))),
    );
    if (!element.isConnected) view.parent.append(element);
    this.showHistory();
    this.refocus(element);
  }

  /**
   * Give the focus, and the caret, to the control that has taken the place of the one that had it.
   * @param {HTMLElement} within
   */
  refocus(within) {
    const { dataset, selectionStart, selectionEnd } = this.focused ?? {};
    /** @type {HTMLInputElement | null} */
    const again = within.querySelector(`[data-name="${dataset?.name}"]`);
    again?.focus({ preventScroll: true });
    if (typeof selectionStart === "number") again?.setSelectionRange(selectionStart, selectionEnd ?? null);
  }

  /**
   * @param {"input" | "textarea"} tag
   * @param {string} label The key of its words.
   * @param {"title" | "text" | "notes" | "question"} field
   * @param {(lecture: Lecture) => Partial<Stop> | undefined} holder
   * @param {number | string} at
   */
  box(tag, label, field, holder, at) {
    const [text, name] = [this.translate(label), `${field}${at}`];
    const box = el(tag, `box ${label}`, {
      "aria-label": text,
      placeholder: text,
      maxlength: MAX_LENGTH[field],
      "data-name": name,
    });
    box.value = holder(this.view.lecture)?.[field] ?? "";
    box.addEventListener("input", () =>
      this.change((lecture) => Object.assign(holder(lecture) ?? {}, { [field]: box.value }), name),
    );
    return box;
  }

  /**
   * @param {Stop} stop
   * @param {number} at
   * @param {boolean} own Whether it can be changed.
   */
  card(stop, at, own) {
    const { view, translate } = this;
    const sight = view.page.deck.sights[keyOf(stop)];
    const label = translate("give_from", { number: at + 1 });
    const picture = button("stop-picture", { "aria-label": label, title: label, draggable: own && "true" }, () =>
      view.present(at),
    );
    const [fault, choices] = [el("p", "stop-fault", sight?.problem || sight?.warning), el("div", "stop-choices")];
    if (own && sight?.later)
      fault.append(
        " ",
        button("link", {}, () => this.toLaterTables(), translate("to_later")),
      );
    const holder = (/** @type {Lecture} */ lecture) => lecture.stop[at];
    const title = own ? this.box("input", "stop_title", "title", holder, at) : el("h3", "", stop.title);
    const texts = own
      ? [this.box("textarea", "stop_text", "text", holder, at), this.box("textarea", "stop_notes", "notes", holder, at)]
      : [el("p", "", stop.question || stop.text), el("p", "muted", stop.notes)];
    const words = el("div", "stop-words", title, ...texts, choices, fault);
    const move = (/** @type {number} */ from, /** @type {number} */ to) =>
      0 <= to &&
      to < view.lecture.stop.length &&
      this.change(({ stop: stops }) => stops.splice(to, 0, ...stops.splice(from, 1)));
    const mover = (/** @type {"up" | "down"} */ way, /** @type {number} */ by) => {
      const tool = iconButton(way, translate(way), () => {
        set(tool, { "data-name": `${way}${at + by}` });
        const before = tool.getBoundingClientRect().top;
        move(at, at + by);
        // The button stays under the pointer, where another card's Delete could otherwise come to lie.
        requestAnimationFrame(() => {
          const moved = this.element.querySelector(`[data-name="${way}${at + by}"]`);
          const shift = () => (moved?.getBoundingClientRect().top ?? before) - before;
          for (let box = this.element.parentElement; box && shift(); box = box.parentElement) box.scrollTop += shift();
        });
      });
      set(tool, { "data-name": `${way}${at}` });
      return tool;
    };
    // The second click of a double one lands on the next stop, which has moved up.
    const remove = iconButton("close", translate("remove"), ({ detail }) => {
      if (detail < 2) this.change(({ stop: stops }) => stops.splice(at, 1));
    });
    const tools = el(
      "div",
      "stop-tools",
      own && mover("up", -1),
      own && mover("down", 1),
      iconButton("enlarge", translate("visit"), () => view.send({ type: "visit", link: stop.link })),
      own && remove,
    );
    const card = el("li", "stop", el("strong", "stop-number", String(at + 1)), picture, words, tools);
    picture.addEventListener("dragstart", () => (this.dragged = at));
    picture.addEventListener("dragend", () => (this.dragged = -1));
    card.addEventListener("dragover", (event) => this.dragged >= 0 && event.preventDefault());
    card.addEventListener("drop", () => this.dragged >= 0 && move(this.dragged, at));
    if (sight)
      stillOf(view.page.deck, stop, view.dark).then((still) => {
        const unasked = stop.ask && !sight.problem && !still.kinds.includes(stop.ask) ? "no_question" : "";
        const key = still.fault || unasked;
        fill(picture, still.picture());
        if (key) fill(fault, translate(key));
        const { headline } = still.caption;
        if (own && headline) set(title, { placeholder: `${translate("stop_title")}: ${headline}` });
        if (!own && !stop.title) fill(title, headline);
        if (own && !sight.problem && view.lecture.stop[at]?.link === stop.link)
          fill(choices, ...this.choices(stop, at, still));
        this.refocus(choices);
      });
    return card;
  }

  /**
   * Where the stop ends, and what it asks.
   * @param {Stop} stop
   * @param {number} at
   * @param {import("./stills.js").Still} still
   */
  choices(stop, at, { later, kinds }) {
    const { translate } = this;
    const alter = (/** @type {Partial<Stop>} */ fields, typing = "") =>
      this.change((lecture) => Object.assign(lecture.stop[at], fields), typing);
    /** @type {(key: string, options: [string, string, boolean][], pick: (value: string) => void) => HTMLElement} */
    const menu = (key, options, pick) => {
      const list = options.map(([value, text, selected]) => el("option", "", { value, selected }, text));
      const select = el("select", "select", { "data-name": `${key}${at}` }, ...list);
      select.addEventListener("change", () => pick(select.value));
      return el("label", "", translate(key), select);
    };
    const chosen = stop.question === undefined ? stop.ask : "own";
    const offered = [...kinds.filter((kind) => kind !== "lesson"), "own"];
    const none = translate(kinds.includes("lesson") ? "kind_lesson" : "no_ask");
    const asks = menu(
      "asks",
      [
        ["", none, false],
        ...offered.map(
          (kind) => /** @type {[string, string, boolean]} */ ([kind, translate(`kind_${kind}`), kind === chosen]),
        ),
      ],
      (kind) => {
        if (kind === "own") return alter({ ask: undefined, question: "", ...this.setAside.get(stop.link) });
        const { question, options, answer } = this.view.lecture.stop[at];
        if (question !== undefined) this.setAside.set(stop.link, { question, options, answer });
        alter({ ask: kind, question: undefined, options: [], answer: [] });
      },
    );
    const until =
      later.length > 0 &&
      menu("until", [["", translate("only_this"), false], ...later], (value) => alter({ until: value }));
    return [until, asks, chosen === "own" && this.ownQuestion(at, alter)];
  }

  /**
   * @param {number} at
   * @param {(fields: Partial<Stop>, typing?: string) => void} alter
   */
  ownQuestion(at, alter) {
    const { translate } = this;
    const stop = () => this.view.lecture.stop[at];
    const [label, name] = [translate("own_options"), `options${at}`];
    const lines = el("textarea", "box", {
      "aria-label": label,
      placeholder: label,
      maxlength: MAX_LENGTH.options,
      "data-name": name,
    });
    const ticks = el("div", "stop-ticks");
    /** What was right when typing began. A line that is typed before it first runs into it. */
    let ticked = stop().answer ?? [];
    lines.addEventListener("focus", () => (ticked = stop().answer ?? []));
    const showTicks = () => {
      const { options = [], answer = [] } = stop();
      const boxes = options.map((option) => {
        const box = el("input", "", { type: "checkbox", checked: answer.includes(option) });
        box.addEventListener("change", () =>
          alter({ answer: options.filter((_, which) => ticks.querySelectorAll("input")[which].checked) }, name),
        );
        return el("label", "", box, option);
      });
      fill(ticks, boxes.length > 0 && translate("own_right"), ...boxes);
    };
    lines.value = (stop().options ?? []).join("\n");
    lines.addEventListener("input", () => {
      const typed = lines.value.split("\n").map((line) => line.trim().slice(0, OPTION_LENGTH));
      const [options, { options: before = [], answer = [] }] = [
        [...new Set(typed.filter(Boolean))].slice(0, MAX_OPTIONS),
        stop(),
      ];
      // An option that is being reworded stays right.
      const stays = (/** @type {string} */ option, /** @type {number} */ which) =>
        ticked.includes(option) ||
        answer.includes(options.length === before.length && !before.includes(option) ? before[which] : option);
      alter({ options, answer: options.filter(stays) }, name);
      showTicks();
    });
    showTicks();
    return el(
      "div",
      "stop-question",
      this.box("textarea", "own_question", "question", (lecture) => lecture.stop[at], at),
      lines,
      ticks,
    );
  }
}

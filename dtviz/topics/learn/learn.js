// The lesson: each screen's words and question beside its picture, and the list of contents.

import { button, el, fill, set } from "../../player/dom.js";
import { shrinkToFit } from "../../player/fit.js";
import { scrollToCaption } from "../../player/shell/caption.js";
import { store, storedNotes } from "../../player/stored.js";
import { figureView, linkView } from "./pictures.js";
import { quizView, roomQuestion } from "./quiz.js";

/** The note that names the screen that was last read. */
const LAST_READ = "lesson-screen";

/**
 * @param {Context<LearnBoard>} context
 * @returns {Scene}
 */
export function createScene(context) {
  const { board, host, translate, go } = context;
  const { frames, screens } = board;
  const exitFrame = frames.length - 1;
  const starts = screens.map((_, screen) => frames.findIndex((frame) => frame.screen === screen));
  const [text, after] = [el("div", "lesson-text", { "aria-live": "polite" }), el("div", "lesson-after")];
  const [figure, contents, tool] = [figureView(board), contentsView(context, starts), el("div", "lesson-tool")];
  const words = el("div", "lesson-words", text, after);
  const stage = el("div", "lesson", words, figure.element, tool);
  context.watch(stage);
  context.watch(after);
  let shown = -1;

  /** @param {number} frame */
  function stops(frame) {
    const own = [...frames.entries()].filter(([, other]) => other.stop && other.screen === frames[frame].screen);
    const pills = own.map(([at, { stop }]) =>
      button("button", { "aria-pressed": String(at === frame) }, () => go(at), stop),
    );
    return pills.length > 0 && el("div", "lesson-options", el("span", "muted", translate("stops")), ...pills);
  }

  /** A way back to where the reader left off, unless that is the next screen or the last. */
  function resume() {
    const at = screens.map(({ name }) => name).indexOf(storedNotes()[LAST_READ]);
    if (host.steered || at < 2 || at === screens.length - 1) return null;
    const label = translate("resume", { number: at + 1 });
    return el(
      "div",
      "lesson-options",
      button("button", {}, () => go(starts[at]), label),
    );
  }

  /** @param {number} frame */
  function show(frame) {
    // A resize must not disturb an answer that is being typed.
    if (frame === shown) figure.fit();
    else turnTo(frame);
    shrinkToFit(words);
  }

  /** @param {number} frame */
  function turnTo(frame) {
    const { screen, remark } = frames[frame];
    const { name, paragraphs, quiz, link } = screens[screen];
    const newScreen = screen !== frames[shown]?.screen;
    if (newScreen) fill(text, ...paragraphs.map((paragraph) => el("p", "", ...withTerms(paragraph))));
    const revealed = frame > starts[screen];
    const explanation =
      remark && el("p", "lesson-remark", quiz && el("strong", "", `${quiz.key} `), ...withTerms(remark));
    const focused = after.contains(document.activeElement);
    fill(
      after,
      quiz && quizView(context, name, quiz, revealed, () => go(starts[screen] + 1)),
      stops(frame),
      explanation,
      frame === 0 && resume(),
    );
    if (screen && !host.steered) store(LAST_READ, name);
    if (focused) context.root.focus({ preventScroll: true });
    fill(tool, link && linkView(link));
    set(stage, { "data-screen": name, "data-wordless": !paragraphs.length });
    if (newScreen && shown >= 0) scrollToCaption(context);
    figure.show(frames[frame]);
    contents.show(screen);
    shown = frame;
    if (frame === exitFrame) host.send?.({ type: "finished" });
  }

  return {
    stage,
    show,
    readerPaced: true,
    questions: {
      lesson(frame) {
        const { screen } = frames[frame];
        const { quiz, answer = "" } = screens[screen];
        return quiz ? roomQuestion(quiz, answer, starts[screen]) : null;
      },
    },
    screenEnd: (frame) => (starts.includes(frame) ? (starts[frames[frame].screen + 1] ?? exitFrame) - 1 : frame),
    slider: contents.element,
    position: (frame) => translate("position", { number: frames[frame].screen + 1, total: screens.length }),
    // Only a step from the last screen leaves the lesson. A jump to the end does not.
    gate: (from, to) => (to === exitFrame && (from < exitFrame - 1 || !host.send) ? exitFrame - 1 : to),
    place(frame) {
      const { screen } = frames[frame];
      const step = Math.min(frame, exitFrame - 1) - starts[screen];
      return { screen: frame ? screens[screen].name : "", step: step ? String(step + 1) : "" };
    },
    find({ screen, step }) {
      const at = screens.findIndex(({ name }) => name === screen);
      const frame = starts[at] + Number(step || 1) - 1;
      return frames[frame]?.screen === at && frame < exitFrame ? frame : (starts[at] ?? -1);
    },
  };
}

/** @param {string} text */
function withTerms(text) {
  const unbroken = text.replace(/ ([=≤]) /g, "\u00a0$1\u00a0");
  return unbroken.split("*").map((part, at) => (at % 2 ? el("strong", "accent", part) : part));
}

/**
 * A menu of the screens by chapter, and a bar that fills as they go by.
 * @param {Context<LearnBoard>} context
 * @param {number[]} starts
 */
function contentsView({ board: { screens, frames }, translate, go }, starts) {
  const menu = el("select", "", { "aria-label": translate("contents") });
  const [current, bar] = [el("span", "name"), el("div", "timeline", { "aria-hidden": "true" })];
  const chapters = [...new Set(screens.map(({ chapter }) => chapter))];
  const members = chapters.map((name) => [...screens.keys()].filter((at) => screens[at].chapter === name));
  const titles = chapters.map((name, at) => `${at + 1}. ${name}`);
  const parts = members.map((own, at) => {
    const options = own.map((value) => el("option", "", { value }, frames[starts[value]].headline));
    menu.append(el("optgroup", "", { label: titles[at] }, ...options));
    const part = el("span", "", { style: `flex-grow: ${own.length}`, title: titles[at] });
    part.addEventListener("click", () => go(starts[own[0]]));
    return bar.appendChild(part);
  });
  menu.addEventListener("change", () => go(starts[Number(menu.value)]));
  return {
    element: el("div", "lesson-contents", el("div", "button lesson-menu", current, menu), bar),
    /** @param {number} screen */
    show(screen) {
      menu.value = String(screen);
      fill(current, titles[chapters.indexOf(screens[screen].chapter)]);
      for (const [at, own] of members.entries()) {
        parts[at].style.setProperty("--done", `${(100 * own.filter((one) => one <= screen).length) / own.length}%`);
      }
    },
  };
}

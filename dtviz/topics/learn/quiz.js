// A screen's question. The answer is kept in the browser.

import { button, el, fill, set } from "../../player/dom.js";
import { mark, readAs } from "../../player/marking.js";
import { store, storedNotes } from "../../player/stored.js";

/**
 * @param {LessonQuiz} quiz
 * @param {string} answer
 */
function replyTo(quiz, answer) {
  const { verdict, text } = mark(quiz, answer);
  return { right: verdict === "right", text: verdict === "blank" ? "" : text };
}

/**
 * @param {LessonQuiz} quiz
 * @param {string} key
 * @param {number} frame The one that asks it.
 * @returns {Question}
 */
export function roomQuestion(quiz, key, frame) {
  return {
    prompt: quiz.prompt,
    input: quiz.options.length ? "pick" : "type",
    options: quiz.options,
    isRight: (answer) => replyTo(quiz, answer).right,
    key,
    read: (answer) => readAs({ ...quiz, read: "{number}" }, answer),
    frames: [frame, frame + 1],
  };
}

/**
 * @param {Context} context
 * @param {string} name
 * @param {LessonQuiz} quiz
 * @param {boolean} revealed Whether the right answer is on screen.
 * @param {() => void} reveal Puts it there.
 */
export function quizView({ translate }, name, quiz, revealed, reveal) {
  const note = `lesson.${name}`;
  const given = () => storedNotes()[note] ?? "";
  const verdict = el("p", "lesson-verdict", { role: "status" });
  const reading = el("p", "lesson-reading", readAs(quiz, given()));
  const keep = (/** @type {string} */ answer) => store(note, answer);
  const options = quiz.options.map((label, at) =>
    button("button", {}, () => give(given() === String(at) && !revealed ? "" : String(at)), label),
  );
  const box = el("input", "", { type: "text", value: given(), autocomplete: "off", "aria-label": quiz.prompt });
  const form = el("form", "lesson-options", box, el("button", "button", translate("check_answer")));

  function showMark() {
    const { right, text } = replyTo(quiz, given());
    fill(verdict, revealed ? (right || !options.length) && text : text || translate("or_next"));
    set(verdict, { "data-right": text && String(right) });
    for (const [at, option] of options.entries()) {
      const [chosen, { right: correct }] = [given() === String(at), replyTo(quiz, String(at))];
      const judged = chosen || (revealed && correct);
      set(option, { "aria-current": chosen && "true", "data-right": judged && String(correct) });
    }
    return right;
  }

  /** @param {string} answer */
  function give(answer) {
    keep(answer);
    if (showMark()) reveal();
  }

  box.addEventListener("input", () => {
    keep(box.value);
    fill(reading, readAs(quiz, box.value));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    give(box.value);
  });
  showMark();
  const answering = options.length ? el("div", "lesson-options", ...options) : form;
  return el("div", "lesson-quiz", el("p", "strong", quiz.prompt), answering, reading, verdict);
}

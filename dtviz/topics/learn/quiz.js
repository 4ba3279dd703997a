// A screen's question. Python has listed the replies; the answer is kept in the browser.

import { button, el, fill, set } from "../../player/dom.js";
import { store, storedNotes } from "../../player/stored.js";

const DECIMAL = String.raw`([+-]?(?:\d+\.?\d*|\.\d+))`;
const TYPED = new RegExp(`^[=≈~]?${DECIMAL}(?:[/:÷]${DECIMAL})?$`);
const SAME = 1e-10;

/** For a browser that stores nothing. @type {Params} */
const answers = {};

/**
 * A decimal with a point or a comma, or a fraction. Not finite for any other text.
 * @param {string} text
 */
function read(text) {
  const plain = text.trim().replace(/\s*([=≈~/:÷])\s*/g, "$1");
  const [, top, bottom = "1"] = TYPED.exec(plain.replaceAll(",", ".").replaceAll("−", "-")) ?? [];
  return Number(top) / Number(bottom);
}

/**
 * @param {LessonQuiz} quiz
 * @param {string} answer
 */
function replyTo(quiz, answer) {
  const number = read(answer);
  if (!Number.isFinite(number)) return { right: false, text: answer && quiz.unreadable };
  return quiz.replies.find(({ value }) => Math.abs(value - number) < SAME) ?? { right: false, text: quiz.wrong };
}

/**
 * @param {Context} context
 * @param {string} name
 * @param {LessonQuiz} quiz
 * @param {boolean} told Whether the right answer is on screen.
 * @param {() => void} tell Puts it there.
 */
export function quizView({ say }, name, quiz, told, tell) {
  const note = `lesson.${name}`;
  const given = () => storedNotes()[note] ?? answers[note] ?? "";
  const verdict = el("p", "lesson-verdict", { role: "status" });
  const keep = (/** @type {string} */ answer) => store(note, answer) || Object.assign(answers, { [note]: answer });
  const options = quiz.options.map((label, at) =>
    button("button", {}, () => give(given() === String(at) && !told ? "" : String(at)), label),
  );
  const box = el("input", "", { type: "text", value: given(), autocomplete: "off", "aria-label": quiz.prompt });
  const form = el("form", "lesson-options", {}, box, el("button", "button", {}, say("check_answer")));

  function mark() {
    const { right, text } = replyTo(quiz, given());
    fill(verdict, told ? right && text : text || say("or_next"));
    set(verdict, { "data-right": text && String(right) });
    for (const [at, option] of options.entries()) {
      const chosen = given() === String(at);
      const judged = chosen || (told && quiz.replies[at].right);
      set(option, { "aria-current": chosen && "true", "data-right": judged && String(quiz.replies[at].right) });
    }
    return right;
  }

  /** @param {string} answer */
  function give(answer) {
    keep(answer);
    if (mark()) tell();
  }

  box.addEventListener("input", () => keep(box.value));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    give(box.value);
  });
  mark();
  const answering = options.length ? el("div", "lesson-options", {}, ...options) : form;
  return el("div", "lesson-quiz", {}, el("p", "strong", {}, quiz.prompt), answering, verdict);
}

// One exercise: its table, its questions with their marks, the hint and the worked solution.

import { el, fill, set } from "../../player/dom.js";
import { mark, readAs } from "../../player/marking.js";
import { attemptAt, keep } from "./progress.js";

/**
 * @param {string} classes
 * @param {string} html Python has escaped every text in it.
 */
const markup = (classes, html) => Object.assign(el("div", classes), { innerHTML: html });

/**
 * @param {ExerciseSet} exercises
 * @param {Card} card
 * @param {() => void} checked Called at each press of Check.
 */
export function cardView(exercises, card, checked) {
  const element = el("div", "exercise", ...cardParts(exercises, card, checked));
  // Another tab's answers are taken up, or this one's next key would store its old ones over them.
  const follow = (/** @type {StorageEvent} */ { key }) => {
    if (!element.isConnected) removeEventListener("storage", follow);
    else if (key?.endsWith(`.${card.id}`)) {
      fill(element, ...cardParts(exercises, card, checked));
      checked();
    }
  };
  addEventListener("storage", follow);
  return element;
}

/**
 * @param {ExerciseSet} exercises
 * @param {Card} card
 * @param {() => void} checked
 */
function cardParts({ words, solution: opens }, card, checked) {
  /** @type {Attempt} */
  const attempt = { answers: [], checked: [], tried: false, solved: false, ...attemptAt(card), digest: card.digest };
  const questions = card.questions.map((question, at) =>
    questionView(question, attempt.answers[at] ?? "", (answer) => {
      attempt.answers[at] = answer;
      attempt.checked[at] = null;
      keep(card.id, attempt);
      update();
    }),
  );
  const outcome = el("p", "outcome", { role: "status" });
  const check = el("div", "check", el("button", "check-button", words.check), outcome);
  const form = el("form", "answers", ...questions.map(({ element }) => element), check);
  const hint = el("details", "fold", el("summary", "", words.hint), el("p", "", card.hint));
  const worked = el("div", "worked");
  const solution = el("details", "fold", el("summary", "", words.solution), worked);

  /** Show the marks of the answers that are as they were checked. Returns their verdicts. */
  function update() {
    let waiting = false;
    const verdicts = questions.map((question, at) => {
      set(question.element, { hidden: waiting });
      const verdict = question.showMark(!waiting && (attempt.checked[at] ?? null) !== null);
      waiting ||= card.stepwise && verdict !== "right";
      return verdict;
    });
    const done = verdicts.every((verdict) => verdict === "right");
    const typed = card.questions.some(({ options }, at) => !options.length && !questions[at].element.hidden);
    fill(outcome, done ? words.solved : typed && words.how_to_type);
    set(outcome, { "data-verdict": done && "right" });
    attempt.solved ||= done;
    const open = { tried: attempt.tried, solved: attempt.solved, always: true }[opens];
    if (!open) fill(worked, el("p", "", words[`held_${opens}`]));
    else if (!worked.querySelector("ul")) fill(worked, ...solutionParts(card));
    return verdicts;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    for (const [at, { element, answer }] of questions.entries()) if (!element.hidden) attempt.checked[at] = answer();
    const verdicts = update();
    attempt.tried ||= verdicts.some((verdict) => !["", "blank", "unreadable"].includes(verdict));
    hint.open ||= verdicts.includes("wrong");
    update();
    keep(card.id, attempt);
    if (card.stepwise) {
      // The questions name rows by their numbers, so a table that fits beside them stays in sight.
      const [table, asked] = [given, form].map((part) => part.getBoundingClientRect());
      set(given, { "data-stays": table.right <= asked.left && table.height < innerHeight - 130 });
      questions.findLast(({ element }) => !element.hidden)?.element.scrollIntoView({ block: "nearest" });
    }
    checked();
  });
  update();
  const given = markup("given-box", card.given);
  const columns = el("div", "exercise-columns", given.textContent && given, el("div", "", form, hint, solution));
  return [el("h2", "", card.title), el("p", "intro", card.intro), columns];
}

/** @param {Card} card */
function solutionParts({ questions, solution, link }) {
  const keys = questions.map(({ prompt, key }) => el("li", "", `${prompt} `, el("strong", "", key)));
  const address = link && el("a", "", { href: link[1], target: "_blank", rel: "noopener" }, `${link[0]}\u00a0↗`);
  return [el("ul", "keys", ...keys), markup("", solution), address];
}

let groups = 0;

/**
 * @param {Card["questions"][number]} question
 * @param {string | number} given
 * @param {(answer: string | number) => void} changed
 */
function questionView(question, given, changed) {
  const { prompt, options } = question;
  const name = `dtviz-answer-${++groups}`;
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const inputs = options.length
    ? options.map((option, at) => el("input", "", { type: "radio", name, checked: given === at || given === option }))
    : [el("input", "", { type: "text", value: given, "aria-label": prompt, ...plain })];
  const picked = () => inputs.findIndex((input) => input.checked);
  const answer = () => (options.length ? (picked() < 0 ? "" : picked()) : inputs[0].value);
  const verdict = el("p", "verdict", { role: "status" });
  const reading = el("p", "outcome");
  const fields = options.length ? options.map((option, at) => el("label", "", inputs[at], option)) : inputs;
  const element = el(
    "fieldset",
    "question",
    el("legend", "", prompt),
    el("div", "fields", ...fields),
    !options.length && reading,
    verdict,
  );
  element.addEventListener("input", () => changed(answer()));
  return {
    element,
    answer,
    /** @param {boolean} marked */
    showMark(marked) {
      const found = marked ? mark(question, String(answer())) : null;
      fill(reading, readAs(question, String(answer())));
      fill(verdict, found?.text);
      set(verdict, { "data-verdict": found?.verdict });
      return found?.verdict ?? "";
    },
  };
}

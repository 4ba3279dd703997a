// Exercises on a page: one at a time in the app, and a pool of them on a site.

import { el, fill, set } from "../../player/dom.js";
import { savedWork } from "../../player/saved.js";
import { cardView } from "./card.js";
import { attemptAt, attempts, progressTable, tally } from "./progress.js";

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/** @param {ExerciseSet} exercises */
function progressFold(exercises) {
  const [summary, table] = [el("summary"), el("div")];
  const update = () => {
    const { solved, tried } = tally(exercises.progress.flatMap(([, cells]) => cells));
    fill(summary, exercises.words.progress.replace("{solved}", String(solved)).replace("{tried}", String(tried)));
    fill(table, progressTable(exercises));
  };
  update();
  return { element: el("details", "fold progress-fold", summary, table, savedWork(exercises.saved)), update };
}

/**
 * A Streamlit component. It is called on every run of the page, which must not disturb what is being typed.
 * @param {{parentElement: HTMLElement, data: ExerciseSet, prefix?: string}} component A lecture's `prefix` keeps its
 *   answers apart. There, the solution does not wait for a first try.
 */
export function render({ parentElement, data: exercises, prefix = "" }) {
  const text = JSON.stringify(exercises);
  if (shown.get(parentElement) === text) return;
  shown.set(parentElement, text);
  const progress = progressFold(exercises);
  const [card] = exercises.cards;
  const solution = prefix && exercises.solution === "tried" ? "always" : exercises.solution;
  const asked = cardView({ ...exercises, solution }, { ...card, id: prefix + card.id }, progress.update);
  const page = el("div", "practice", asked, progress.element);
  parentElement.querySelector(":scope > .dtviz-practice")?.remove();
  parentElement.append(page);
}

/**
 * A site's page. With no cards it is the table of progress, whose cells lead to the others.
 * @param {HTMLElement} parent
 * @param {ExerciseSet} exercises
 * @param {Params} place
 */
export function showPage(parent, exercises, place) {
  const { cards, levels, words } = exercises;
  const opens = ["solved", "always", "never"].includes(place.solution) ? place.solution : exercises.solution;
  const hash = (/** @type {Params} */ link) =>
    `#${new URLSearchParams(opens === exercises.solution ? link : { ...link, solution: opens })}`;
  if (!cards.length) {
    const table = progressTable(exercises, ({ page, level }) => `${page}.html${hash({ level: String(level) })}`);
    const parts = [el("h2", "", words.title), el("p", "intro", words.lead), table, savedWork(exercises.saved)];
    return fill(parent, el("div", "practice", ...parts));
  }
  const levelOf = (/** @type {Card} */ { id }) => id.split(".")[1];
  const offered = [...new Set(cards.map(levelOf))];
  const level = offered.includes(place.level) ? place.level : offered[0];
  const pool = cards.filter((card) => levelOf(card) === level);
  const unsolved = pool.find((one) => !attemptAt(one)?.solved);
  const card = pool[Number(place.number) - 1] ?? unsolved ?? pool[0];
  history.replaceState(null, "", hash({ level, number: String(pool.indexOf(card) + 1) }));
  const pills = offered.map((one) =>
    el("a", "", { href: hash({ level: one }), "aria-current": one === level && "true" }, levels[Number(one) - 1]),
  );
  const numbers = pool.map((one, at) => {
    const href = hash({ level, number: String(at + 1) });
    return el("a", "", { href, title: one.title, "aria-current": one === card && "true" }, String(at + 1));
  });
  const progress = progressFold(exercises);
  const update = () => {
    const kept = attempts();
    for (const [at, link] of numbers.entries()) set(link, { "data-solved": attemptAt(pool[at], kept)?.solved });
    progress.update();
  };
  update();
  const menus = [offered.length > 1 && el("div", "pills", ...pills), el("div", "pills", ...numbers)];
  const view = cardView({ ...exercises, solution: opens }, card, update);
  fill(parent, el("div", "practice", el("div", "menus", ...menus), view, progress.element));
}

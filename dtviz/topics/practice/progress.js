// A student's answers, and what they add up to by kind and level. The browser keeps them.

import { el, table } from "../../player/dom.js";
import { store, storedNotes } from "../../player/stored.js";

const PREFIX = "exercise.";

/** @returns {Map<string, Attempt>} */
export function attempts() {
  const found = new Map();
  for (const [key, text] of Object.entries(storedNotes())) {
    try {
      const attempt = key.startsWith(PREFIX) && JSON.parse(text);
      if (Array.isArray(attempt.answers) && Array.isArray(attempt.checked))
        found.set(key.slice(PREFIX.length), attempt);
    } catch {
      store(key, "");
    }
  }
  return found;
}

/**
 * @param {string} id
 * @param {Attempt} attempt
 */
export function keep(id, attempt) {
  store(PREFIX + id, JSON.stringify(attempt));
}

/**
 * The attempt at an exercise, unless it was made when the exercise had other answers.
 * @param {{id: string, digest: string}} card
 */
export function attemptAt({ id, digest }, kept = attempts()) {
  const attempt = kept.get(id);
  return (attempt?.digest ?? digest) === digest ? attempt : undefined;
}

/**
 * How many of some cells' exercises are solved, of those tried.
 * @param {ProgressCell[]} cells
 */
export function tally(cells) {
  const kept = attempts();
  const tried = cells
    .flatMap(({ start, cards }) =>
      cards
        ? cards.map((card) => attemptAt(card, kept))
        : [...kept].map(([id, one]) => (id.startsWith(start) ? one : null)),
    )
    .filter((one) => one?.tried);
  return { solved: tried.filter((one) => one?.solved).length, tried: tried.length };
}

/**
 * @param {ExerciseSet} exercises
 * @param {(cell: ProgressCell) => string} [address] Makes each cell a link.
 */
export function progressTable({ words, progress, levels }, address) {
  const rows = progress.map(([label, cells]) => {
    const drawn = cells.map((cell) => {
      const [{ solved, tried }, href] = [tally([cell]), address?.(cell)];
      const text = tried ? `${solved ? "✓ " : ""}${solved} / ${tried}` : href ? words.start : "–";
      const colspan = levels.length / cells.length;
      return el("td", solved ? "solved" : "", { colspan }, href ? el("a", "", { href }, text) : text);
    });
    return el("tr", "", el("th", "", { scope: "row" }, label), ...drawn);
  });
  return el("div", "grid progress-table", { tabindex: 0 }, table([words.counts, ...levels], rows));
}

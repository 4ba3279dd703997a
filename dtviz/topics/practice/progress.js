// A student's answers, and what they add up to by kind and level. The browser keeps them.

import { el, table } from "../../player/dom.js";
import { store, storedNotes } from "../../player/stored.js";

const PREFIX = "exercise.";
/** For a browser that stores nothing. @type {Params} */
const unstored = {};

/** @returns {Map<string, Attempt>} */
export function attempts() {
  const found = new Map();
  for (const [key, text] of Object.entries({ ...storedNotes(), ...unstored })) {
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
  if (!store(PREFIX + id, JSON.stringify(attempt))) unstored[PREFIX + id] = JSON.stringify(attempt);
}

/**
 * How many exercises are solved, of those tried.
 * @param {string} start Of their ids.
 */
export function tally(start) {
  const tried = [...attempts()].filter(([id, one]) => one.tried && id.startsWith(start));
  return { solved: tried.filter(([, one]) => one.solved).length, tried: tried.length };
}

/**
 * @param {ExerciseSet} exercises
 * @param {(kind: string, level: number) => string} [address] Makes each cell a link.
 */
export function progressTable({ words, kinds, levels }, address) {
  const cell = (/** @type {string} */ start, /** @type {string | undefined} */ href, colspan = 1) => {
    const { solved, tried } = tally(start);
    const text = tried ? `${solved ? "✓ " : ""}${solved} / ${tried}` : href ? words.start : "–";
    return el("td", solved ? "solved" : "", { colspan }, href ? el("a", "", { href }, text) : text);
  };
  const row = (/** @type {string} */ label, /** @type {HTMLElement[]} */ cells) =>
    el("tr", "", el("th", "", { scope: "row" }, label), ...cells);
  const rows = kinds.map(([kind, label]) =>
    row(
      label,
      levels.map((_, at) => cell(`${kind}.${at + 1}.`, address?.(kind, at + 1))),
    ),
  );
  const course = row(words.course, [cell("course.", address?.("course", 1), levels.length)]);
  return el("div", "grid progress-table", { tabindex: 0 }, table([words.counts, ...levels], [course, ...rows]));
}

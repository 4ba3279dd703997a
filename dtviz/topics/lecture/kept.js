// The visitor's own lecture, in the browser's store, and the ways back from each change to it.

import { store, storedNotes } from "../../player/stored.js";

const [NOTE, REPLACED, HISTORY] = ["lecture", "lecture-replaced", "dtviz-lecture-history"];
const MAX_UNDO = 40;
export const MAX_STOPS = 100;

export const keptText = () => storedNotes()[NOTE] ?? "";

/** It is read afresh each time, since another tab may have changed it. */
export const keptLecture = () => parsed(keptText());

/**
 * @param {string} text
 * @returns {Lecture}
 */
function parsed(text) {
  try {
    const { format, title, stop } = JSON.parse(text);
    return { format, title, stop: [...stop] };
  } catch {
    return { format: 1, title: "", stop: [] };
  }
}

/** @typedef {{past: string[], now: string, future: string[], typing: string}} History */

/** A change from elsewhere can be undone too. @returns {History} */
export function keptHistory() {
  const now = keptText();
  try {
    const history = JSON.parse(sessionStorage.getItem(HISTORY) ?? "");
    return history.now === now ? history : { past: [...history.past, history.now], now, future: [], typing: "" };
  } catch {
    return { past: [], now, future: [], typing: "" };
  }
}

/** @param {History} history */
function write(history) {
  try {
    sessionStorage.setItem(HISTORY, JSON.stringify({ ...history, past: history.past.slice(-MAX_UNDO) }));
  } catch {
    // A browser may forbid storage.
  }
  return store(NOTE, history.now);
}

/**
 * False if the browser refuses to keep it.
 * @param {(lecture: Lecture) => unknown} alter Changes the lecture in place.
 * @param {string} [typing] Names a box. What is typed into it at one go is undone at one go.
 */
export function changeLecture(alter, typing = "") {
  const [{ past, now, typing: before }, lecture] = [keptHistory(), keptLecture()];
  alter(lecture);
  const earlier = typing && typing === before ? past : [...past, now];
  return write({ past: earlier, now: JSON.stringify(lecture), future: [], typing });
}

/**
 * A tab's history ends with it, so the lecture that gives way is put aside in the store.
 * @param {Partial<Lecture>} other
 */
export function replaceLecture(other) {
  const before = keptText();
  return changeLecture((lecture) => Object.assign(lecture, other)) && changePlaces(before, keptText());
}

/** The lectures that have given way to others, the latest first. */
export function earlierLectures() {
  const notes = Object.entries(storedNotes()).filter(([key]) => key.startsWith(REPLACED));
  const found = notes.map(([key, text]) => ({ key, text, lecture: parsed(text), forget: () => store(key, "") }));
  return found.filter(({ lecture }) => lecture.stop.length).sort((a, b) => b.key.localeCompare(a.key));
}

/**
 * Put one lecture aside, once, and take another from among those. False if the browser refuses.
 * @param {string} leaving
 * @param {string} coming
 */
function changePlaces(leaving, coming) {
  for (const { text, forget } of earlierLectures()) if (text === coming || text === leaving) forget();
  return leaving === coming || !parsed(leaving).stop.length || store(`${REPLACED}.${Date.now()}`, leaving);
}

/** @param {boolean} back Undo, or else redo. */
export function retrace(back) {
  const { past, now, future } = keptHistory();
  const [from, to] = back ? [past, future] : [future, past];
  const text = from.pop();
  if (text === undefined) return;
  to.push(now);
  const emptied = !back && !parsed(text).stop.length;
  if (emptied || earlierLectures().some((earlier) => earlier.text === text)) changePlaces(now, text);
  write({ past, now: text, future, typing: "" });
}

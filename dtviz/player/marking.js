// Marking an answer by its question's bands, as `mark` in dtviz/story/answers.py does.

import { numberIn } from "./typed.js";

/**
 * @param {Marking} marking
 * @param {string} answer What was typed, or an option's position.
 */
export function mark({ bands, blank, unreadable, wrong }, answer) {
  if (!answer.trim()) return { verdict: "blank", text: blank };
  const value = numberIn(answer);
  if (value === null) return { verdict: "unreadable", text: unreadable };
  const band = bands.find(({ low, high }) => low <= value && value <= high);
  return { verdict: band?.verdict ?? "wrong", text: band?.text ?? wrong };
}

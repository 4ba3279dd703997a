// Marking an answer by its question's bands, which dtviz/story/answers.py works out.

import { parseNumber } from "./typed.js";

/**
 * The verdict, and the feedback to show.
 * @param {Marking} marking
 * @param {string} answer What was typed, or an option's position.
 */
export function mark({ bands, blank, unreadable, wrong, threshold }, answer) {
  if (!answer.trim()) return { verdict: "blank", text: blank };
  const value = parseNumber(answer, threshold);
  if (value === null) return { verdict: "unreadable", text: unreadable };
  const band = bands.find(({ low, high }) => low <= value && value <= high);
  return { verdict: band?.verdict ?? "wrong", text: band?.text ?? wrong };
}

/**
 * The sentence that says which number a typed answer was read as, or "" if there is none.
 * @param {Marking} marking
 * @param {string} answer
 */
export function readAs({ options, threshold, read, decimal }, answer) {
  const value = options.length ? null : parseNumber(answer, threshold);
  if (value === null) return "";
  // A decimal that ends is given whole. One that goes on is cut short.
  const [long, short] = [14, Math.abs(value) < 1000 ? 6 : 10].map((digits) => Number(value.toPrecision(digits)));
  const number = long === Number(value.toPrecision(12)) ? long : short;
  return read.replace("{number}", String(number).replace(".", decimal).replaceAll("-", "−"));
}

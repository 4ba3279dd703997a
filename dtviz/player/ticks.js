// The numbers along an axis: round values, all written one way, and far enough apart to be read.

import { localised, textWidth } from "./text.js";

const STEPS = [1, 2, 5];
// An axis whose numbers are longer than this takes powers of ten, if those are shorter.
const MAX_PLAIN_LENGTH = 8;
const GAP = 14;

/**
 * @typedef {object} Room
 * @property {number} length The axis, in pixels.
 * @property {number} size The size of its text.
 * @property {number[]} [spare] For a level axis, the pixels that a number may stick out at each end.
 *
 * @typedef {{tickvals: number[], ticktext: string[], tickangle: number}} Ticks
 */

/**
 * @param {number[]} range
 * @param {Room} room
 * @param {string} decimal
 * @returns {Ticks}
 */
export function numberTicks(range, room, decimal) {
  const [low, high] = range;
  const finest = ((high - low) * (room.spare ? 50 : 28)) / room.length;
  /** @type {Ticks} */
  let ticks = { tickvals: [], ticktext: [], tickangle: 0 };
  // Steps too fine for a float cannot be counted along.
  const start = Math.floor(Math.log10(Math.max(finest, 1e-14 * Math.max(-low, high))));
  for (let at = 0; at < 12 && Number.isFinite(start); at++) {
    const [step, power] = [STEPS[at % 3], start + Math.floor(at / 3)];
    const unit = step * 10 ** power;
    const [first, last] = [Math.ceil(low / unit), Math.floor(high / unit)];
    const tickvals = Array.from({ length: last - first + 1 }, (_, n) => Number(`${(first + n) * step}e${power}`));
    const all = { tickvals, ticktext: written(tickvals, power).map((text) => localised(text, decimal)) };
    const fitting = spaced(all, range, room);
    // One number alone gives no scale, so some of a finer step's are better.
    if (fitting.tickvals.length < 2 && ticks.tickvals.length > 1) break;
    ticks = fitting;
    const kept = ticks.tickvals.map((value) => tickvals.indexOf(value));
    if (unit >= finest && kept.length > 1 && kept.every((place, n) => place === kept[0] + n)) break;
  }
  return ticks;
}

/**
 * Leave out the ticks whose text would touch the one before, or be cut off.
 * @param {{tickvals: number[], ticktext: string[]}} ticks
 * @param {number[]} range
 * @param {Room} room
 * @returns {Ticks}
 */
export function spaced({ tickvals, ticktext }, [low, high], { length, size, spare }) {
  const [before, after] = spare ?? [size, size];
  let free = -before;
  const kept = [...tickvals.keys()].filter((at) => {
    const middle = ((tickvals[at] - low) / (high - low)) * length;
    const half = (spare ? textWidth(ticktext[at], size) : size) / 2;
    if (middle - half < free || middle + half > length + after) return false;
    free = middle + half + (spare ? GAP : 2);
    return true;
  });
  return { tickvals: kept.map((at) => tickvals[at]), ticktext: kept.map((at) => ticktext[at]), tickangle: 0 };
}

/**
 * @param {number[]} values Multiples of ten to the `power`.
 * @param {number} power
 */
function written(values, power) {
  const top = Number(
    Math.max(0, ...values.map(Math.abs))
      .toExponential()
      .split("e")[1],
  );
  const digits = (/** @type {number} */ value, /** @type {number} */ places) =>
    value
      .toFixed(Math.min(Math.max(places, 0), 100))
      .replace(/(\.\d*?)0+$/, "$1")
      .replace(/\.$/, "");
  const plain = values.map((value) => digits(value, -power));
  const powers = values.map((value) => (value ? `${digits(value / 10 ** top, top - power)}e${top}` : "0"));
  const [long, short] = [plain, powers].map((texts) => Math.max(...texts.map((text) => text.replace("-", "").length)));
  return top >= 15 || top < -20 || (long > MAX_PLAIN_LENGTH && short < long) ? powers : plain;
}

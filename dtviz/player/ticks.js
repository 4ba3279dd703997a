// The numbers along an axis: round values, all written one way, and far enough apart to be read.

import { DAY, dayAndTime, grouped, localised, textWidth, withUnit } from "./text.js";

const STEPS = [1, 2, 5];
// An axis whose numbers are longer than this takes powers of ten, if those are shorter.
const MAX_PLAIN_LENGTH = 8;
const GAP = 14;
// The steps along an axis of dates: in seconds, and then in months.
const SECONDS = [1, 5, 15, 60, 300, 900, 3600, 10800, 21600, DAY, 2 * DAY, 7 * DAY, 14 * DAY];
const MONTHS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000];
// The months from the year 0 to 1970.
const EPOCH = 1970 * 12;
const MONTH = 30.44 * DAY;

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
 * @param {Unit | null} [unit]
 * @returns {Ticks}
 */
export function numberTicks(range, room, decimal, unit) {
  if (unit?.dates) return dateTicks(range, room, unit);
  const [low, high] = range;
  const finest = ((high - low) * (room.spare ? 50 : 28)) / room.length;
  /** @type {Ticks} */
  let ticks = { tickvals: [], ticktext: [], tickangle: 0 };
  // Steps too fine for a float cannot be counted along.
  const start = Math.floor(Math.log10(Math.max(finest, 1e-14 * Math.max(-low, high))));
  for (let at = 0; at < 12 && Number.isFinite(start); at++) {
    const [step, power] = [STEPS[at % 3], start + Math.floor(at / 3)];
    const gap = step * 10 ** power;
    const [first, last] = [Math.ceil(low / gap), Math.floor(high / gap)];
    const tickvals = Array.from({ length: last - first + 1 }, (_, n) => Number(`${(first + n) * step}e${power}`));
    const all = {
      tickvals,
      ticktext: written(tickvals, power).map((text) => withUnit(grouped(localised(text, decimal)), unit)),
    };
    const fitting = spaced(all, range, room);
    // One number alone gives no scale, so some of a finer step's are better.
    if (fitting.tickvals.length < 2 && ticks.tickvals.length > 1) break;
    ticks = fitting;
    const kept = ticks.tickvals.map((value) => tickvals.indexOf(value));
    if (gap >= finest && kept.length > 1 && kept.every((place, n) => place === kept[0] + n)) break;
  }
  return ticks;
}

/**
 * Round times, days, months or years: the finest of those whose texts all fit.
 * @param {number[]} range
 * @param {Room} room
 * @param {Unit} unit
 * @returns {Ticks}
 */
function dateTicks(range, room, unit) {
  const [low, high] = range;
  const finest = Math.max(unit.step, ((high - low) * (room.spare ? 50 : 28)) / room.length);
  const multiples = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ step) =>
    Array.from(
      { length: Math.floor(to / step) - Math.ceil(from / step) + 1 },
      (_, n) => (Math.ceil(from / step) + n) * step,
    );
  /** @type {Ticks} */
  let ticks = { tickvals: [], ticktext: [], tickangle: 0 };
  for (const step of [...SECONDS, ...MONTHS.map((months) => months * MONTH)].filter((one) => one >= finest)) {
    const months = step < MONTH ? 0 : Math.round(step / MONTH);
    const values = months
      ? multiples(low / MONTH + EPOCH - 1, high / MONTH + EPOCH + 1, months).map(
          (n) => Date.UTC(1970, n - EPOCH) / 1000,
        )
      : multiples(low, high, step);
    const tickvals = values.filter((value) => low <= value && value <= high);
    const ticktext = tickvals.map(dayAndTime).map(([day, time]) => {
      if (unit.dates === "time") return time;
      return step < DAY ? `${day} ${time}` : day.slice(0, months >= 12 ? 4 : months ? 7 : 10);
    });
    const fitting = spaced({ tickvals, ticktext }, range, room);
    if (fitting.tickvals.length < 2 && ticks.tickvals.length) break;
    ticks = fitting;
    const kept = ticks.tickvals.map((value) => tickvals.indexOf(value));
    if (kept.length > 1 && kept.every((place, n) => place === kept[0] + n)) break;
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

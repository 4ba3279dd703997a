// Marking an answer by its question's bands, which dtviz/story/answers.py works out.

import { inMinutes, PERCENT, parseNumber, parseRange } from "./typed.js";

/** @type {[RegExp, string][]} */
const OTHER_READINGS = [
  [new RegExp(`(?<![\\d.,])([1-9][\\d.,]*)${PERCENT.source}`, "giu"), "$1"],
  [/log *\(/gi, "ln("],
  [/(?<=\d) *k(?!\p{L})/giu, " thousand"],
  [/(?<=\d) *M(?!\p{L})/gu, " million"],
  [/(?<=^ *\d+)[\p{L} ]* (?:of|din)(?: the| cele)? \d+[\p{L} ]*$/iu, ""],
];

/** The words for each sign: those before its number, and those after it. */
const SIGN_WORDS = [
  [
    "≤",
    "(?:less|smaller|lower) than or equal to|at most|up to|no more than|max(?:im|imum)?|cel mult|p[aâ]n[aă] la",
    "(?:or|and) (?:less|fewer|under|below|lower|younger|down)|down(?:wards?)?|at most|max(?:imum)?|[iî]n jos|(?:sau|[sșş]i) (?:sub|mai (?:mic|pu[tțţ]in)\\p{L}*)",
  ],
  [
    "≥",
    "(?:more|greater|higher) than or equal to|at least|no less than|min(?:im|imum)?|(?:from|de la)(?= +[-−]?[\\d.,]+\\D*$)|cel pu[tțţ]in",
    "(?:or|and) (?:more|over|above|higher|older|up)|up|(?:up|on)wards?|plus|at least|minimum|[iî]n sus|(?:sau|[sșş]i) (?:peste|mai (?:mare|mult)\\p{L}*)",
  ],
  [
    "<",
    "(?:less|fewer|smaller|lower|younger) than|under|below|sub|mai (?:mic|pu[tțţ]in)\\p{L}* (?:dec[aâ]t|de|ca)",
    "",
  ],
  [">", "(?:more|greater|higher|bigger|older) than|over|above|peste|mai (?:mare|mult)\\p{L}* (?:dec[aâ]t|de|ca)", ""],
];

/** `under 12` as `< 12`, and `11 or under` as `≤ 11`. In `4 up to 6` the words stay, as those of a range. */
function withSigns(/** @type {string} */ answer) {
  let text = answer.replace(/mai (mic|mare)\p{L}* sau egal\p{L}* (?:cu|dec[aâ]t)/giu, (_, way) =>
    /mic/i.test(way) ? "≤" : "≥",
  );
  // The words after a number come first, since `from 6 down` is not `from 6`.
  for (const [sign, , after] of SIGN_WORDS.filter((words) => words[2]))
    text = text.replace(new RegExp(`([-−]?\\d[\\d.,]*[\\p{L} %]*?) (?:${after}) *$`, "iu"), `${sign} $1`);
  for (const [sign, before] of SIGN_WORDS)
    text = text.replace(new RegExp(`(?<!\\p{L}|\\d *)(?:${before}) +(?=[-−$€£]?\\d)`, "giu"), `${sign} `);
  return text;
}

/**
 * The number in an answer, or null, and the number that it is marked as. `1,250` is 1.25, unless only 1250 is right or close. So `45%` may be 45,
 * in a column of percentages, `log(3)` may be ln 3, as books write AdaBoost's α, `131k` may be 131 000, and
 * `2 out of 4` may be a count. `2 h 30 min` is in hours, or else in minutes.
 * @param {Marking} marking
 * @param {string} written
 * @returns {{typed: number, marked: number, ends?: Range2} | null} `ends` are those of a range that is too wide.
 */
function numberIn(marking, written) {
  const { bands, threshold, count } = marking;
  // Of `0.54 or 0.46`, each must hold.
  const hedged = written.split(/ (?:or|sau) (?!equal|egal)/i);
  const each = hedged.length > 1 ? hedged.flatMap((one) => numberIn(marking, one) ?? []) : [];
  const miss = each.find(({ marked }) => !["right", "close"].includes(bandOf(bands, marked)?.verdict ?? ""));
  if (miss && each.length > 1) return miss;
  const [, part, whole] = (count && written.match(/^ *(\d+) *\/ *(\d+)[\p{L} ]*$/u)) || [];
  if (Number(part) < Number(whole)) return { typed: Number(part), marked: Number(part) };
  const answer = threshold ? withSigns(written) : written;
  const lists = threshold ? [false, true].map((thousands) => listedIn(answer, thousands)) : [[]];
  const gets = (/** @type {string} */ verdict) => (/** @type {{marked: number}} */ one) =>
    bandOf(bands, one.marked)?.verdict === verdict;
  const named = lists[0].length > 1 ? lists.map((listed) => oneOf(bands, listed, answer)) : [];
  if (named.length) return named.find(gets("right")) ?? named[0];
  const [inPercent, ...others] = OTHER_READINGS.map(([typed, meant]) => answer.replace(typed, meant));
  // No share is above 1, so there a wrong `44%` is 44 too.
  const isShare = !bands.some(({ low, verdict }) => verdict === "right" && low > 1);
  const texts = [
    ...new Set([isShare ? answer : inPercent, answer, inPercent, ...others, inMinutes(answer, threshold)]),
  ];
  const read = texts.flatMap((text) => [false, true].map((thousands) => parseRange(text, threshold, thousands)));
  const plain = read.flatMap((ends) => (ends ? middleOf(bands, ends) : []));
  const nudged = plain.map((one) => ({
    ...one,
    marked: threshold ? justInside(bands, answer, one.marked) : one.marked,
  }));
  // `t ≥ 4` may be about the threshold itself, and not about the rows.
  const readings = /^ *t *[<>≤≥]|[<>≤≥=] *t *$/.test(answer) ? [...plain, ...nudged] : nudged;
  return readings.find(gets("right")) ?? readings.find(gets("close")) ?? (read[0] === null ? null : readings[0]);
}

/**
 * A range is marked by its middle, unless that is right and other numbers in it are not.
 * @param {Marking["bands"]} bands
 * @param {Range2} ends
 */
function middleOf(bands, ends) {
  const [least, most] = ends;
  const typed = least === most ? least : (least + most) / 2;
  const room = (most - least) * 1e-6;
  const edges = [least, ...bands.map(({ high }) => high)].map((edge) => edge + room);
  const whole = [most - room, ...edges.filter((edge) => least < edge && edge < most - room)].every((value) =>
    isRight(bands, value),
  );
  return isRight(bands, typed) && !whole ? { typed, marked: NaN, ends } : { typed, marked: typed };
}

/**
 * The numbers of `4 and 6`, `4 or 6` or `4; 6`. None for any other answer.
 * @param {string} answer
 * @param {boolean} thousands
 */
function listedIn(answer, thousands) {
  const parts = answer.replace(/[[\](){}]/g, "").split(/;|(?<=\d[.,]\d+), | (?:and|or|[sșş]i|sau) /i);
  const plain = parts.every((part) => /^[\p{L} =∈]*[-−]?\d+(?:[.,]\d+)? *$/u.test(part));
  return plain ? parts.flatMap((part) => parseNumber(part.replace("∈", "="), false, thousands) ?? []) : [];
}

/**
 * The number that some thresholds are marked by: the middle of a range, or the first if all tie, or else a wrong one.
 * @param {Marking["bands"]} bands
 * @param {number[]} listed
 * @param {string} answer Its words can tell a range from a list. Without them, the ends of one gap are a range.
 */
function oneOf(bands, listed, answer) {
  const range = middleOf(bands, [Math.min(...listed), Math.max(...listed)]);
  if (listed.length === 2 && /between|[iî]ntre|[[\]]/i.test(answer)) return range;
  if (isRight(bands, range.marked)) return range;
  const typed = listed.find((value) => !isRight(bands, value)) ?? listed[0];
  return { typed, marked: typed };
}

/**
 * `x < 6` divides rows as `x ≤ t` does for a t just under 6, and `x ≤ 4` as `x < t` does for one just over 4.
 * @param {Marking["bands"]} bands
 * @param {string} answer
 * @param {number} value
 */
function justInside(bands, answer, value) {
  const mirrored = answer.match(/^ *[-−]?\d[^<>≤≥]*([<>]=?|[≤≥]) *\p{L}[^<>≤≥]*$/u);
  const [, sign] = mirrored ?? answer.match(/^(?:[^<>≤≥]*\p{L}[^<>≤≥]*| *)([<>]=?|[≤≥])[^<>≤≥]*$/u) ?? [];
  const way = (mirrored ? [">", "≤", "<="] : ["<", "≥", ">="]).includes(sign) ? -1 : 1;
  const widths = bands.map(({ low, high, verdict }) => (verdict === "right" ? high - low : 0));
  return sign ? value + way * Math.max(...widths) * 2e-7 : value;
}

/** @type {(bands: Marking["bands"], value: number) => Marking["bands"][number] | undefined} */
const bandOf = (bands, value) => bands.find(({ low, high }) => low <= value && value <= high);

/** @type {(bands: Marking["bands"], value: number) => boolean} */
const isRight = (bands, value) => bandOf(bands, value)?.verdict === "right";

/**
 * The verdict, and the feedback to show.
 * @param {Marking} marking
 * @param {string} answer What was typed, or an option's position.
 */
export function mark(marking, answer) {
  const { bands, blank, unreadable, wrong } = marking;
  if (!answer.trim()) return { verdict: "blank", text: blank };
  const found = numberIn(marking, answer);
  if (!found) return { verdict: "unreadable", text: unreadable };
  const band = bandOf(bands, found.marked);
  return { verdict: band?.verdict ?? "wrong", text: band?.text ?? wrong };
}

/**
 * The sentence that says which number a typed answer was read as, or "" if there is none.
 * @param {Marking} marking
 * @param {string} answer
 */
export function readAs(marking, answer) {
  const { options, bands, read, decimal } = marking;
  const found = options.length ? null : numberIn(marking, answer);
  if (!found) return "";
  const { typed: value, marked, ends } = found;
  // Where the sign decides the mark, the number alone would seem to.
  const sign = bandOf(bands, value) === bandOf(bands, marked) ? "" : marked < value ? "< " : "≤ ";
  const text = ends ? ends.map(shortened).join(" … ") : sign + shortened(value);
  return read.replace("{number}", text.replaceAll(".", decimal).replaceAll("-", "−"));
}

/** A decimal that ends is given whole. One that goes on is cut short. @param {number} value */
function shortened(value) {
  const [long, short] = [14, Math.abs(value) < 1000 ? 6 : 10].map((digits) => Number(value.toPrecision(digits)));
  return long === Number(value.toPrecision(12)) ? long : short;
}

// Printing the storyboard's words and numbers, and fitting names into a width.

export const DAY = 86400;
export const FONT = 'Inter, "STIX Two Math", system-ui, sans-serif';

/**
 * @param {{words: Params}} board
 * @returns {Context["translate"]}
 */
export function translator(board) {
  // A name such as "Nr. crt." or "Pass?" brings its own mark.
  return (key, values = {}) =>
    board.words[key].replace(/\{(\w+)\}([.?](?= |$))?/g, (_, name, mark = "") => {
      const text = String(values[name]);
      return ["..", "??", "?."].includes(text.slice(-1) + mark) ? text : text + mark;
    });
}

/**
 * Print a number that Python has already rounded. Impurities keep their trailing zeros; sums of squares do not.
 * @param {Board} board
 * @param {number} value
 * @param {number} [places]
 */
export function print(board, value, places) {
  const fixed = board.classes && places !== undefined && value.toFixed(places);
  // Decimals that would hide a small number give way.
  const text = localised(fixed && (Number(fixed) || !value) ? fixed : inFull(value), board.decimal);
  return places === undefined ? text : grouped(text);
}

/**
 * Narrow spaces between the thousands of each long number in a text. Unlike a comma, a space reads only one way.
 * @param {string} text
 * @param {Board} [board] Digits that are part of a name in its table are left as they are.
 */
export function grouped(text, board) {
  const named = (/** @type {string} */ digits) =>
    board &&
    [
      board.target,
      ...(board.rows.names ?? []),
      ...(board.classes ?? []).map(({ name }) => name),
      ...board.rows.columns.flatMap(({ name, categories }) => [name, ...(categories ?? [])]),
    ].some((name) => name.includes(digits));
  return text.replace(/(?<![\p{L}\d.,])\d{5,}/gu, (digits) =>
    named(digits) ? digits : digits.replace(/\B(?=(\d{3})+$)/g, "\u202f"),
  );
}

/**
 * A number of rows, with its thousands separated as `count` in dtviz/text/numbers.py does.
 * @param {Board} board
 * @param {number} value
 */
export function counted(board, value) {
  const text = print(board, value);
  return /^\d+$/.test(text) ? text.replace(/\B(?=(\d{3})+$)/g, board.group) : text;
}

/**
 * A number of a column, with the column's unit, or as a date.
 * @param {Board} board
 * @param {number} feature
 * @param {number} value
 */
export function amount(board, feature, value) {
  const { unit } = board.rows.columns[feature];
  if (!unit?.dates) return withUnit(print(board, value), unit);
  const [day, time] = dayAndTime(value);
  return unit.dates === "time" ? time : unit.step === DAY ? day : `${day} ${time}`;
}

/**
 * @param {string} number
 * @param {Unit | null} [unit]
 */
export function withUnit(number, unit) {
  return unit ? number.replace(/^−?/, (sign) => sign + unit.before) + unit.after : number;
}

/**
 * As dtviz/text/dates.py writes them.
 * @param {number} seconds Since 1970.
 */
export function dayAndTime(seconds) {
  const [day, time] = new Date(Math.round(seconds * 1000)).toISOString().split("T");
  return [day, time.replace(/(:00)?\.000Z$|Z$/, "")];
}

/**
 * The fewest digits that read back as a number, as `exact` in dtviz/text/numbers.py writes them.
 * @param {number} value
 */
function inFull(value) {
  const size = Math.abs(value);
  const [digits, power] = size.toExponential().split("e");
  if (size >= 1e15) return `${value < 0 ? "-" : ""}${digits}e${Number(power)}`;
  return power === "-7" ? `${value < 0 ? "-" : ""}0.000000${digits.replace(".", "")}` : String(value);
}

/**
 * @param {string} number
 * @param {string} decimal
 */
export function localised(number, decimal) {
  return number.replace(".", decimal).replaceAll("-", "−");
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

/**
 * @param {string} text
 * @param {number} size
 * @param {number} [weight]
 */
export function textWidth(text, size, weight = 400) {
  const key = `${weight} ${size} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler.font = `${weight} ${size}px ${FONT}`;
    width = ruler.measureText(text).width;
    widths.set(key, width);
  }
  return width;
}

/**
 * Cut a text in the middle until it fits, since long names often differ only at one end.
 * @param {string} text
 * @param {number} width
 * @param {number} size
 * @param {number} [weight]
 * @param {boolean} [list] A list is cut at its end, or two of its names would run into one.
 */
export function fit(text, width, size, weight = 400, list = false) {
  const letters = [...text];
  let shown = text;
  for (let keep = Math.min(letters.length - 1, 60); keep > 2 && textWidth(shown, size, weight) > width; keep--) {
    // The end of a word can be another word, as "agree" is, so the word stays whole if there is room.
    const whole = letters.length - letters.lastIndexOf(" ", letters.length - Math.ceil(keep / 3)) - 1;
    const tail = list ? 0 : whole <= (2 * keep) / 3 + 1 ? whole : Math.ceil(keep / 3);
    shown = `${letters.slice(0, keep - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
  }
  return shown;
}

/**
 * Each of some names, cut to fit. Those that would then look alike lose the first words that they share.
 * @param {string[]} names
 * @param {number} width
 * @param {number} size
 */
export function fitApart(names, width, size) {
  const cut = names.map((name) => fit(name, width, size));
  return names.map((name, at) => {
    const [words, alike] = [name.split(" "), names.filter((_, other) => cut[other] === cut[at])];
    const shared = Math.max(...alike.map((other) => words.findIndex((word, n) => word !== other.split(" ")[n])));
    // Without a first "not" or "≤", the rest would say something else.
    return shared > 0 && words[0].length > 3
      ? fit(`…${words.slice(shared).join(" ")}`, width, size, 400, true)
      : cut[at];
  });
}

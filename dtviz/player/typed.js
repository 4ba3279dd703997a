// The number that a student means by what they typed. The text is parsed, never evaluated.

const [MAX_LENGTH, MAX_DEPTH] = [300, 30];
const SPELLINGS = Object.entries({
  ...{ "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", ":": "/", "**": "^" },
  ...{ "—": "-", "minus ": "-", "⁄": "/", "∕": "/", "→": "=", "⇒": "=", "≃": "=", "≅": "=", "₁₀": "10" },
  ...{ "₂": "2", "√": "sqrt", "[": "(", "]": ")", "{": "(", "}": ")", ",": ".", log_: "log" },
});
// Thousands, as in `7 167 690`, `1.250.000` or `185,100.5`. One point or comma alone may be a decimal mark.
const GROUPED = /(?<![\p{L}\d._,])[1-9]\d{0,2}(?:([ .,])\d{3})(?:\1\d{3})*(?!\d|\1\d)(?=([.,]\d)?)/gu;
const RELATION = /<=|>=|[=≈~≤≥<>]| (?:or|so|sau|deci|adic[aă]) /;
const RANGE = /^[\p{L} ]*(-?[\d./]+)[\p{L} ]*?(?:-|and|to|[sșş]i|la) *(-?[\d./]+)[\p{L} ]*$/u;
const INTERVAL =
  /^[^[(\d]*[[(] *([-−]?[\d.,/]+?) *(?:;|, |,(?=[-−]|\d+[./])|(?<=[./]\d+),) *([-−]?[\d.,/]+) *[\])][\p{L} $€£°]*$/u;
// In `[8,9)` the comma is no decimal mark, since the brackets do not pair. Nor is it after ∈.
const HALF_OPEN = /^[^[(\d]*(?:(?:\[|(?<=∈ *)\()(-?\d+),(\d+)\)|(?:\(|(?<=∈ *)\[)(-?\d+),(\d+)\])[\p{L} $€£°]*$/u;
const TWO_BOUNDS = /^[^<>≤≥]*[≥>]=? *([-−]?[\d.,/]*\d)\D*[≤<]=? *([-−]?[\d.,/]+) *$/;
const LAST_BRACKET = /^(.+)\( *([=≈~]?)([^()]+)\)[\p{L} ]*$/u;
const ENTROPY = /(?<!\p{L})(?:h|entrop(?:y|i[ae])|info) *(\(\[[^()]*\]\)|\[[^\]]*\]|\([^()]*\))/gu;
/** A percent sign, or the words for it. */
export const PERCENT = /(?<=\d) *(?:%|la sut[aă]|per ?cent|(?:de )?procente)/giu;
const COUNTS = (
  "zero|none|no|niciunul|niciuna|niciun|nicio one|unu|una|unul|un|o two|doi|doua three|trei four|patru five|cinci " +
  "six|sase seven|sapte eight|opt nine|noua ten|zece"
).split(" ");
// A count in words, as in `only one` or `five leaves`. With any other noun it may be a share, as `two thirds` is.
const IN_WORDS =
  /^ *(?:only |just |doar |numai )?(\p{L}+)(?: singur[aă]?)?( (?:lea[fv]|row|mistake|error|node|split|bit|frunz|r[aâ]nd|gre[sșş]e|ero[ar]|nod)\p{L}*)?[ .]*$/u;
// The words for a half, a third and so on.
const PARTS_OF_ONE = [
  "hal(?:f|ves)|jum[aă]t\\p{L}+|doim[ei]",
  "thirds?|treim[ei]",
  "quarters?|fourths?|sfert(?:uri)?|p[aă]trim[ei]",
  "fifths?|cincim[ei]",
  "sixths?|[sșş]esim[ei]",
  "sevenths?|[sșş]eptim[ei]",
  "eighths?|optim[ei]",
  "ninths?|noim[ei]",
  "tenths?|zecim[ei]",
];
const SPELT_FRACTION = new RegExp(`^ *(?:(\\p{L}+) +)?(?=(?:${PARTS_OF_ONE.join("|")})[ .]*$)`, "u");
// Hours and minutes. With a colon they are a division too, so only a threshold is read that way.
const DURATION =
  /(?<![\d.,])(\d+) *(?:h|hrs?|hours?|or[eaă])(?: and| [sșş]i)? *([0-5]?\d)(?: *(?:de )?m(?:in\p{L}*)?(?!\p{L})|(?! *[\p{L}\d.,/]))/giu;
const CLOCK = /(?<![\d.,:])(\d{1,2}):([0-5]\d)(?![\d.,:])/g;
// It would pass for a subtraction or a division.
const DATE = /^ *(?:\d{4}-\d\d-\d\d|\d\d?([/-])\d\d?\1(?:19|20)\d\d)(?!\d)/;
const UNIT = /[^0-9()%*/^+-]*$/;
const { log2, log10, log, exp, sqrt } = Math;
const FUNCTIONS = new Map(Object.entries({ log2, lg: log10, ln: log, exp, sqrt }));
const FUNCTION = `(?:${[...FUNCTIONS.keys()].join("|")})`;
const TOKEN = new RegExp(`${FUNCTION}|(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:e[-+]?[0-9]+)?|[^ ]`, "g");
const WORD = `(?!${FUNCTION}(?!\\p{L}))\\p{L}+`;
// Words before a number, as in `about 0.46` or `Gini(S) is 0.46`, and a last bracket that starts with one.
const REMARKS = new RegExp(`^ *(?:${WORD}(?:\\(\\p{L}+\\))?\\.? +)+`, "u");
const ASIDE = new RegExp(`(?<=\\d.*)\\( *${WORD}(?: [^()]*)?\\)[ .]*$`, "u");
// A unit with a power or of several parts, as `m3`, `kg/ha`, `l/100 km` or `(lei/m²)²`. Its first word can stand for it.
const POWER = "(?:(?<!%)(?:\\^-?[123]|⁻?[¹²³])|(?<=m)[23])?";
const LETTERS = `(?!(?:${FUNCTION}|log|e|x)(?!\\p{L}))[\\p{L}°$€£%]+`;
const PARTS = `(${LETTERS})${POWER}(?: *[/·] *(?:100+ ?)?${LETTERS}${POWER})*`;
const LONG_UNIT = new RegExp(
  `(?<=\\d.*)(?<!\\p{L})(?:\\(${PARTS}\\)${POWER}|${PARTS})(?![\\p{L}\\d(]| *[[(][\\d[])`,
  "gu",
);

/**
 * The number, or the middle of a range. Null if there is none.
 * @param {Parameters<typeof parseRange>} given
 */
export function parseNumber(...given) {
  const ends = parseRange(...given);
  return ends && (ends[0] === ends[1] ? ends[0] : (ends[0] + ends[1]) / 2);
}

/**
 * The ends of a range such as `4 ≤ t < 6`, or a number twice, or null. Words are ignored, and so is all before the last
 * `=`, `≈` or `≤` that starts no range.
 * @param {string} typed
 * @param {boolean} [threshold] Whether `4-6`, `[4, 6)` and `between 4 and 6` are ranges too.
 * @param {boolean} [thousands] Whether `1,250` and `1.250` are 1250, and `H(0,4)` and `log(3,2)` hold two numbers.
 * @returns {Range2 | null}
 */
export function parseRange(typed, threshold = false, thousands = false) {
  if ([...typed].length > MAX_LENGTH) return null;
  const short = withFractions(inMinutes(typed, threshold, "/60").toLowerCase()).replace(LONG_UNIT, "$1$2");
  const ranged = short.replace(HALF_OPEN, "$1$3 to $2$4").replace(INTERVAL, "$1 to $2").replace(TWO_BOUNDS, "$1 to $2");
  const text = withoutRestatement(normalised(threshold ? ranged : short, thousands));
  const sides = text.replace(/(?<=\d.*)[=≈≤≥<>][\p{L} ?]*$/u, "").split(RELATION);
  const [from = null, to = null] = (threshold && sides[sides.length - 1].match(RANGE)?.slice(1).map(evaluate)) || [];
  if (from !== null && to !== null && from < to) return [from, to];
  const [low, name, high] = sides.map(evaluate);
  if (sides.length === 3 && low !== null && name === null && high !== null && text.match(/[≤<]/g)?.length === 2)
    return [low, high];
  const last = sides[sides.length - 1].replace(REMARKS, "");
  const value = DATE.test(last) ? null : evaluate(last);
  return value === null ? null : [value, value];
}

/**
 * The text with one spelling for each operation, and with `⅔`, `0,(6)` and `log2 9/14` written out.
 * A `log` with no base is the course's log₂. `lg` has the base 10.
 * @param {string} typed
 * @param {boolean} thousands
 */
function normalised(typed, thousands) {
  const plain = typed
    .replace(/\s/g, " ")
    .replace(/[$€£]|\( *(?:to |la |cu )?\d *(?:d\.?p|s\.?f|decimal|sig|zecimal)[\p{L}. ]*\)/gu, "")
    .replace(/(?<=^ *\d+)[\p{L} ]* (?:of|din)(?: the| cele)? (?=\d+[\p{L} ]*$)/u, "/")
    .replace(/(?<=\d) (?:over|supra|pe) (?=\d+ *$)/, "/")
    .replace(/log\p{L}* (?:[iî]n |to )?(?:base|baza) (2|10) (?:of|din) /gu, "log$1 ")
    .replace(/(?<=\d) *(?:de )?(?:mil(?:lions?|ioane|ion)?)(?!\p{L})\.?/gu, "*10^6")
    .replace(/(?<=\d) *(?:de )?(?:billions?|bn|miliarde?|mld)(?!\p{L})\.?/gu, "*10^9")
    .replace(/(?<=\d) *(?:de )?(?:thousand|mii)(?!\p{L})/gu, "*10^3")
    .replace(/(?<=\p{L}\)? *):/u, "=")
    .replace(ENTROPY, (whole, inside) => entropyOf(inside, thousands) ?? whole)
    .replace(IN_WORDS, (text, word, noun) => (noun || word.length > 2 ? (spelt(word) ?? text) : text))
    .replace(PERCENT, "%")
    .replace(/_[{(](2|10)[})]/g, "$1")
    .replace(/^( *\d+), (\d+ *)$/, "$1,$2")
    .replace(/log *\(([^()]+?)(?: *; *|, +|(?<=[/.]\d+),)2\)/g, "log2($1)")
    .replace(/log *\((\d+),2\)/g, (whole, of) => (thousands ? `log2(${of})` : whole))
    .replace(/⁻?[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`)
    .replace(GROUPED, (number, mark, decimals) => {
      const groups = number.split(mark);
      return thousands || decimals || mark === " " || groups.length > 2 ? groups.join("") : number;
    });
  // Inside a sum, `0.5(1)` is a product. Alone, or with no digit after the point, it is a repeating decimal.
  const repeating = /(\d\.)\((\d+)\)|(?<=(?:^|[=≈]) *-?)(\d+\.\d+)\((\d+)\) *$/g;
  return SPELLINGS.reduce((text, [from, to]) => text.replaceAll(from, to), plain)
    .replace(/(\d*)([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole}+${part.normalize("NFKC").replace("⁄", "/")})`)
    .replace(repeating, (_, a, b, c, d) => (a ?? c) + (b ?? d).repeat(17))
    .replace(/(?<=(?:^|[=≈]) *)(\d+) (\d+\/\d+) *$/, "$1+$2")
    .replace(/(?<=[\d)%] *)x(?= *(?:[\d(.-]|l[ogn]|e[x^]|sqrt))/g, "*")
    .replace(/(?<!\p{L})e\^/gu, "exp(1)^")
    .replace(/log ?10(?= *\(| +[\d.])/g, "lg")
    .replace(/log(?: 2(?= *\(| +[\d.])|(?!2 *[\d.(]))/g, "log2 ")
    .replace(/(log2|lg|ln) *([\d.]+ *\/ *[\d.]+)/g, "$1($2)")
    .replace(ASIDE, "");
}

/**
 * With `2 h 30 min` as `150`.
 * @param {string} typed
 * @param {boolean} threshold Whether `2:30` is that too.
 * @param {string} [after] What to put after each such number.
 */
export function inMinutes(typed, threshold, after = "") {
  const timed = threshold ? typed.replace(CLOCK, "$1h$2m") : typed;
  return timed.replace(DURATION, (_, hours, minutes) => `${hours * 60 + Number(minutes)}${after}`);
}

/** `9 and a half` as `9+1/2`, and `2 thirds` as `2/3`. The words would pass for a unit. @param {string} typed */
function withFractions(typed) {
  return PARTS_OF_ONE.reduce(
    (text, words, at) =>
      text
        .replace(
          new RegExp(`(\\d)[\\p{L} ]* (?:and|[sșş]i) (?:(?:a|one|o|un) |(\\d) )?(?:${words})(?!\\p{L})`, "u"),
          (_, last, count = "1") => `${last}+${count}/${at + 2}`,
        )
        .replace(new RegExp(`(?<=\\d) *(?:${words})(?!\\p{L})`, "u"), `/${at + 2}`),
    typed.replace(SPELT_FRACTION, (whole, count = "a") => `${count === "a" ? 1 : (spelt(count) ?? whole)} `),
  );
}

/** The digits of a small count that is written as a word. @param {string} word */
function spelt(word) {
  const bare = word.normalize("NFD").replace(/\p{M}/gu, "");
  const count = COUNTS.findIndex((words) => words.split("|").includes(bare));
  return count < 0 ? null : String(count);
}

/**
 * The value, in brackets, of `H(2/5)`, `H(0.4; 0.6)` or `H[2+, 3−]`. Null if it holds anything but shares or counts.
 * @param {string} inside What follows the H.
 * @param {boolean} counts Whether a comma parts two numbers even where it could be a share's decimal mark.
 */
function entropyOf(inside, counts) {
  const list = inside.replace(/[[\]()]/g, "");
  const parted = (/** @type {string} */ text) =>
    text.split(/[;,]|(?<=\+) (?=\d)/).map((part) => {
      const [, top, bottom = 1] = part.match(/^ *([\d.]+) *(?:\/ *(\d+))? *(?:[+−–-]|\p{L}+)? *$/u) ?? [];
      return Number(top) / Number(bottom);
    });
  const sumOf = (/** @type {number[]} */ values) => values.reduce((sum, one) => sum + one);
  const shares = parted(list.replace(list.includes(";") ? /(?<=\d),(?=\d)/g : /(?<=(?:^|[ ,])0),(?=\d)/g, "."));
  const areShares = shares.length === 1 || Math.abs(sumOf(shares) - 1) < 0.03;
  const amounts = list.includes(";") || (areShares && !counts) ? shares : parted(list);
  if (amounts.length === 1) amounts.push(1 - amounts[0]);
  const total = sumOf(amounts);
  const bits = amounts.reduce((sum, one) => (one === 0 ? sum : sum - (one / total) * log2(one / total)), 0);
  return Number.isFinite(bits) ? `(${bits.toFixed(15)})` : null;
}

/**
 * `12/35 (0.343)` as `12/35`. A last bracket that does not say the same number again stays, as a factor.
 * @param {string} text
 */
function withoutRestatement(text) {
  const [, before, sign, inside] = text.match(LAST_BRACKET) ?? [];
  if (!before || sign) return before ?? text;
  const forms = [before.split(RELATION).pop() ?? "", inside];
  const [first, second] = forms.map(evaluate);
  const decimals = forms.map((form) => form.match(/^ *-?\d*\.(\d+) *(%?) *$/)).filter((found) => found !== null);
  if (first === null || second === null || !decimals.length || /(l[gn]|exp|sqrt) *$/.test(before)) return text;
  const places = Math.min(...decimals.map(([, digits, percent]) => digits.length + (percent ? 2 : 0)));
  return Math.abs(first - second) < 10 ** -places && forms[0].trim() !== inside.trim() ? before : text;
}

/**
 * The value of an expression, or null if it is not one.
 * @param {string} text
 */
function evaluate(text) {
  const tokens = [...(text.replace(UNIT, "").match(TOKEN) ?? [])].reverse();
  const nextIs = (/** @type {string[]} */ ...wanted) => wanted.includes(tokens[tokens.length - 1]);
  const finite = (/** @type {number} */ value) => {
    if (!Number.isFinite(value)) throw new RangeError();
    return value;
  };

  /** @type {(depth: number) => number} */
  const sum = (depth) => {
    let value = product(depth);
    while (nextIs("+", "-")) value = finite(value + (tokens.pop() === "+" ? 1 : -1) * product(depth));
    return value;
  };
  /** @type {(depth: number) => number} */
  const product = (depth) => {
    let value = power(depth);
    while (nextIs("*", "/", "(", ...FUNCTIONS.keys())) {
      const divides = nextIs("*", "/") && tokens.pop() === "/";
      value = finite(divides ? value / power(depth) : value * power(depth));
    }
    return value;
  };
  /** @type {(depth: number) => number} */
  const power = (depth) => {
    if (depth > MAX_DEPTH) throw new RangeError();
    if (nextIs("+", "-")) return (tokens.pop() === "+" ? 1 : -1) * power(depth + 1);
    let value = atom(depth);
    if (nextIs("%") && tokens.pop()) value /= 100;
    if (nextIs("^") && tokens.pop()) value **= power(depth + 1);
    return finite(value);
  };
  /** @type {(depth: number) => number} */
  const atom = (depth) => {
    const token = tokens.pop() ?? "";
    const called = FUNCTIONS.get(token);
    if (called) return finite(called(atom(depth)));
    if (token !== "(") return finite(/[0-9]/.test(token) ? Number(token) : NaN);
    const value = sum(depth + 1);
    return finite(tokens.pop() === ")" ? value : NaN);
  };

  try {
    const value = sum(0);
    return tokens.length ? null : value;
  } catch {
    return null;
  }
}

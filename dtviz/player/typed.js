// The number that a student means by what they typed, step for step as dtviz/story/typed.py reads it.

const [LONGEST, DEEPEST] = [300, 30];
const SPELLINGS = Object.entries({
  ...{ "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", ":": "/", "**": "^", "²": "^2" },
  ...{ "₂": "2", "√": "sqrt", "[": "(", "]": ")", ",": ".", "\u00a0": " ", "\t": " ", log_2: "log2" },
});
const RELATION = /<=|>=|[=≈~≤≥<>]/;
const TOKEN = /log2|ln|sqrt|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[^ ]/g;
const UNIT = /[^0-9()%*/^+-]*$/;
const FUNCTIONS = new Map(Object.entries({ log2: Math.log2, ln: Math.log, sqrt: Math.sqrt }));

/**
 * @param {string} typed
 * @returns {number | null}
 */
export function numberIn(typed) {
  if ([...typed].length > LONGEST) return null;
  const text = SPELLINGS.reduce((plain, [from, to]) => plain.replaceAll(from, to), typed);
  const parts = text.toLowerCase().split(RELATION).map(worth);
  const [low, name, high] = parts;
  if (parts.length === 3 && low !== null && name === null && high !== null && text.match(/[≤<]/g)?.length === 2)
    return (low + high) / 2;
  return parts[parts.length - 1];
}

/** @param {string} text */
function worth(text) {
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
    if (depth > DEEPEST) throw new RangeError();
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

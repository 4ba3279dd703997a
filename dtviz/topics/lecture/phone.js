// The page that phones vote on. routes.py writes it into the page, so it imports nothing.

const RETRY_MILLISECONDS = 1500;
/** The server answers after 20 seconds at the latest. */
const PATIENCE_MILLISECONDS = 30_000;

/**
 * @typedef {object} PhoneState
 * @property {string} version
 * @property {"idle" | "open" | "closed" | "told"} phase
 * @property {string} round
 * @property {string} prompt
 * @property {string[]} options
 * @property {Question["input"]} input
 * @property {string | null} vote
 * @property {string[] | null} right
 * @property {string} key
 */

/** @type {Params} */
const words = JSON.parse(document.body.dataset.words ?? "");
const [main, status] = ["main", "[role=status]"].map(
  (part) => /** @type {HTMLElement} */ (document.querySelector(part)),
);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @returns {HTMLElementTagNameMap[K]}
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The phone has another random name in each room. Its last vote is sent until the server has it. */
const kept = { phone: [...crypto.getRandomValues(new Uint32Array(3))].join(""), round: "", answer: "" };
const KEPT = `dtviz-vote${location.pathname.toLowerCase()}`;

/** @param {() => unknown} use */
function inStorage(use) {
  try {
    use();
  } catch {
    // A browser may forbid storage.
  }
}

const keep = () => inStorage(() => localStorage.setItem(KEPT, JSON.stringify(kept)));
inStorage(() => Object.assign(kept, JSON.parse(localStorage.getItem(KEPT) ?? "{}")));
keep();

const address = `${location.pathname.replace(/\/$/, "")}/state?phone=${kept.phone}`;
/** @type {PhoneState | null} */
let state = null;
let [drawn, sending, waiting] = ["", false, new AbortController()];

/** @param {string} answer */
function vote(answer) {
  if (state?.phase !== "open" || !answer) return;
  Object.assign(kept, { round: state.round, answer });
  keep();
  send();
}

const unsent = () => state?.phase === "open" && kept.round === state.round && kept.answer !== state.vote;

async function send() {
  draw();
  if (sending) return;
  sending = true;
  while (unsent()) {
    const { round, answer } = kept;
    const how = { method: "POST", body: JSON.stringify({ round, answer }), signal: AbortSignal.timeout(5000) };
    const response = await fetch(address, how).catch(() => null);
    if (response?.ok && state?.round === round) state.vote = answer;
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    draw();
  }
  sending = false;
}

/** @param {PhoneState} question */
function controls({ input, options, vote: given }) {
  if (input === "pick")
    return options.map((textContent, at) =>
      make("button", { textContent, value: String(at), onclick: () => vote(String(at)) }),
    );
  const form = make("form", { onsubmit: (/** @type {Event} */ event) => event.preventDefault() });
  const submit = make("button", { textContent: words.send, className: "send", onclick: () => vote(box.value.trim()) });
  const box = make("input", { maxLength: 40, autocomplete: "off", ariaLabel: state?.prompt });
  if (input === "slide") {
    const output = make("output", {});
    const slide = (/** @type {number} */ by) => {
      box.value = String(Number(box.value) + by);
      output.value = box.ariaValueText = options[Number(box.value)];
      // Once there is a vote, it follows the slider.
      if (kept.round === state?.round) vote(box.value);
    };
    Object.assign(box, { type: "range", max: options.length - 1, oninput: () => slide(0) });
    box.value = given ?? "0";
    output.value = options[Number(box.value)];
    const nudge = (/** @type {string} */ textContent, /** @type {string} */ ariaLabel, /** @type {number} */ by) =>
      make("button", { type: "button", textContent, ariaLabel, onclick: () => slide(by) });
    form.append(nudge("−", words.less, -1), output, nudge("+", words.more, 1));
  } else box.value = given ?? "";
  form.append(box, submit);
  return [form];
}

function draw() {
  if (!state) return;
  const { phase, round, prompt, options, vote: given, right, key } = state;
  if (drawn !== (phase === "idle" ? phase : round))
    main.replaceChildren(...(phase === "idle" ? [] : [make("h1", { textContent: prompt }), ...controls(state)]));
  drawn = phase === "idle" ? phase : round;
  for (const control of main.querySelectorAll("button, input")) control.toggleAttribute("disabled", phase !== "open");
  for (const button of main.querySelectorAll("button"))
    if (button.value) {
      button.ariaPressed = String(button.value === (unsent() ? kept.answer : given));
      button.classList.toggle("right", Boolean(right?.includes(button.value)));
    }
  const marked = right && given ? (right.includes(given) ? "right" : "wrong") : "";
  const whileOpen = unsent() ? "sending" : given ? "counted" : "";
  const sentence =
    phase === "idle" ? "waiting" : phase === "open" ? whileOpen : marked || (given ? "closed" : "missed");
  const said = (words[sentence] ?? "").replace("{answer}", () => options[Number(given)] ?? given ?? "");
  say(key && marked !== "right" ? `${said}\n${words.key.replace("{answer}", () => key)}` : said, marked);
}

/** @param {string} text */
function say(text, className = "") {
  Object.assign(status, { textContent: text, className });
}

async function listen() {
  for (let version = ""; ; ) {
    waiting = new AbortController();
    const { signal } = waiting;
    const timer = setTimeout(() => waiting.abort(), PATIENCE_MILLISECONDS);
    const response = await fetch(`${address}&version=${version}`, { signal }).catch(() => null);
    const news = response?.ok && (await response.json().catch(() => null));
    clearTimeout(timer);
    version = news ? news.version : "";
    if (news && news.language !== document.documentElement.lang) return location.reload();
    if (news) {
      state = news;
      send();
    } else if (!signal.aborted) {
      say(response?.status === 404 ? words.no_room : words.away);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

// A phone that has slept may be waiting on a connection that is long gone.
document.addEventListener("visibilitychange", () => document.hidden || waiting.abort());
addEventListener("online", () => waiting.abort());
listen();

export {};

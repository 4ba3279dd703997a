// The browser's end of dtviz/app/store.py.

import { enterTypedCategories, keepNumbersInRange } from "./boxes.js";
import { el } from "./dom.js";
import { resting } from "./resting.js";
import { inFiles, inTab, namedFiles, onPage, store, storedNotes, unstoredFiles } from "./stored.js";
import { surround } from "./surround.js";

/**
 * @typedef {object} Asked
 * @property {string} address Where this session's files are fetched and returned.
 * @property {unknown} view What is on screen. Typing is passed on when that changes, so as not to disturb it.
 * @property {string} language
 * @property {string} bookmark
 * @property {boolean} loaded
 * @property {boolean} waiting
 * @property {string | null} wanted
 * @property {string[]} held
 * @property {number} wiped
 * @property {number} rested The last turn of `resting` that Python has heard.
 * @property {[number, string, string][]} written
 * @property {[string, string] | null} download The id and the name of the last file that the visitor asked for.
 */

const fromPage = (/** @type {string} */ address) =>
  new URL(address, performance.getEntriesByType("navigation")[0].name);

/** Long enough for the other tab to store the file that its note names. */
const OTHER_TAB_MILLISECONDS = 500;

let session = { address: "", turn: 0, view: "", warned: false };
/** What has been typed since Python last heard of it. @type {Params} */
let typed = {};
let saved = "";
let queue = Promise.resolve();

keepNumbersInRange();
enterTypedCategories();

// Streamlit tells Python of a text only once it is entered, which is too late for a reload.
document.addEventListener("input", ({ target }) => {
  const box = /** @type {HTMLInputElement} */ (target);
  const holder = box.closest?.("[class*=st-key-typed-]");
  const name = holder?.className.match(/st-key-typed-([0-9a-f]+)/)?.[1];
  if (!holder || !name || !box.matches("[type=text]:not([role=combobox]), textarea, [type=radio]")) return;
  const text = box.type === "radio" ? String([...holder.querySelectorAll("input")].indexOf(box)) : box.value;
  typed[`typed.${name}`] = text;
  store(`typed.${name}`, text);
});

/** What other tabs have stored, and how to tell Python of it once that has the rest. */
const others = { notes: /** @type {Params} */ ({}), timer: 0, tell: () => {} };

// A table that another tab opened or is editing, or a tree that it built, is then known in this one too.
addEventListener("storage", ({ key, newValue }) => {
  const note = key?.match(/^dtviz\.\d+\.((?:file|study|built|edits)\..+)/)?.[1];
  if (!note || !newValue) return;
  others.notes[note] = newValue;
  clearTimeout(others.timer);
  others.timer = window.setTimeout(() => others.tell(), OTHER_TAB_MILLISECONDS);
});

/** @param {{parentElement: HTMLElement, data: Asked, setTriggerValue: (name: string, value: object) => void}} component */
export function sync({ parentElement, data, setTriggerValue }) {
  surround(parentElement, data.language, () => setTriggerValue("message", { resting }));
  if (session.address !== data.address) session = { address: data.address, turn: 0, view: "", warned: false };
  if (data.bookmark !== onPage.bookmark) Object.assign(onPage, { bookmark: data.bookmark, staleUntil: 0 });
  const kept = writeNotes(data);
  // After a reload, the server may still have what this tab had no time to store.
  const [address, turn] = inTab("dtviz-session", `${data.address} ${session.turn}`).split(" ");
  const earlier = address && address !== data.address ? { address, revision: Number(turn) } : null;
  if (data.download && data.download[0] !== saved) {
    saved = data.download[0];
    el("a", "", { href: fromPage(data.address + saved).href, download: data.download[1] }).click();
  }
  if (resting.turn <= data.rested) resting.turn = 0;
  queue = queue.then(async () => {
    const [notes, view] = [data.loaded ? {} : storedNotes(), JSON.stringify(data.view)];
    const returned = data.wanted && (await returnFile(data.address, data.wanted).catch(() => false));
    const passed = view === session.view ? {} : typed;
    const news = earlier || Object.keys({ ...notes, ...passed, ...others.notes }).length || resting.turn > data.rested;
    const report = (/** @type {object} */ more, own = passed) => {
      setTriggerValue("message", { notes, typed: { ...others.notes, ...own }, absent: [], resting, earlier, ...more });
      others.notes = {};
    };
    others.tell = () => data.loaded && !data.waiting && report({ earlier: null }, {});
    if (passed === typed) typed = {};
    session.view = view;
    if (data.waiting || news) report({ absent: data.wanted && !returned ? [data.wanted] : [] });
    if ((!(await storeFiles(data).catch(() => false)) || !kept) && !session.warned) {
      session.warned = true;
      report({ failed: true });
    }
  });
}

/** @param {Asked} data */
function writeNotes({ wiped, written }) {
  if (wiped > session.turn) {
    for (const key of Object.keys(storedNotes())) store(key, "");
    typed = {};
  }
  const fresh = written.filter(([turn]) => turn > session.turn);
  session.turn = Math.max(session.turn, wiped, ...fresh.map(([turn]) => turn));
  // A box that has been left has told Python its text, which a press may have changed since.
  const inUse = document.activeElement?.closest("[class*=st-key-typed-]")?.className ?? "";
  for (const [, key, text] of fresh) {
    if (typed[key] === text || !inUse.includes(key.replace(".", "-"))) delete typed[key];
    delete others.notes[key];
  }
  return fresh.map(([, key, text]) => store(key, typed[key] ?? text)).every(Boolean);
}

/**
 * @param {string} address
 * @param {string} digest
 */
async function returnFile(address, digest) {
  const body = await inFiles((files) => files.get(digest));
  return Boolean(body) && (await fetch(fromPage(address + digest), { method: "PUT", body })).ok;
}

/**
 * Store the files that notes name, and delete those that none does.
 * @param {Asked} data
 */
async function storeFiles({ address, held, written, wiped }) {
  if (!wiped && !held.length && !written.some(([, key]) => key.startsWith("file."))) return true;
  for (const digest of held) unstoredFiles.set(digest, fromPage(address + digest));
  const [stored, isNamed] = [await inFiles((files) => files.getAllKeys()), namedFiles()];
  for (const digest of stored) if (!isNamed(digest)) await inFiles((files) => files.delete(digest));
  for (const digest of held.filter((one) => isNamed(one) && !stored.includes(one))) {
    const response = await fetch(fromPage(address + digest));
    const content = response.ok && (await response.arrayBuffer());
    if (content) await inFiles((files) => files.put(content, digest));
  }
  return true;
}

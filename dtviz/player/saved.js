// "Save my work" and "Open saved work": all that the browser stores, as one file. docs/reference.md has its format.

import { button, el, fill } from "./dom.js";
import { inFiles, inTab, namedFiles, store, storedNotes, unstoredFiles } from "./stored.js";

const FORMAT = "dtviz work";
const VERSION = 1;
/** A browser's longest text is about 512 MB. */
const MAX_BYTES = 400e6;
/** In the tab's own storage, from opening a file until the page has loaded again. */
const OPENED = "dtviz-opened";
const justOpened = inTab(OPENED, "");

/** @typedef {{format: string, version: number, link: string, notes: Params, files: Params}} SavedWork */

/** @param {Blob} blob */
async function base64(blob) {
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(blob));
  return String(reader.result).replace(/^data:.*?(,|$)/, "");
}

const storedDigests = () => inFiles((files) => files.getAllKeys()).catch(() => /** @type {IDBValidKey[]} */ ([]));

async function save() {
  /** @type {SavedWork} */
  const work = { format: FORMAT, version: VERSION, link: location.search, notes: storedNotes(), files: {} };
  const [stored, isNamed] = [await storedDigests(), namedFiles()];
  for (const digest of new Set([...stored.map(String), ...unstoredFiles.keys()].filter(isNamed))) {
    const address = !stored.includes(digest) && unstoredFiles.get(digest);
    const content = address ? await (await fetch(address)).blob() : await inFiles((files) => files.get(digest));
    work.files[digest] = await base64(new Blob([content]));
  }
  const blob = new Blob([JSON.stringify(work)], { type: "application/json" });
  if (blob.size > MAX_BYTES) return "too_large";
  const href = URL.createObjectURL(blob);
  el("a", "", { href, download: `dtviz-work-${new Date().toLocaleDateString("sv")}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return "saved";
}

const holdsTexts = (/** @type {object} */ part) => Object.values(part).every((text) => typeof text === "string");
const isSolved = (/** @type {string | undefined} */ note) => Boolean(note?.includes('"solved":true'));

/**
 * The part of a note that the visitor made: a lecture, typed text, or a study's built tree.
 * @param {string} key
 */
function madeIn(key, note = "") {
  if (key.startsWith("study.")) return new URLSearchParams(note).get("built") ?? "";
  return key === "lecture" || key.startsWith("typed.") ? note : "";
}

/**
 * A file's note with the browser's guesses and answers in its gaps, and whether it changes one of those answers.
 * @param {string} key
 * @param {string} text
 * @param {string} [own]
 * @returns {[string, boolean]}
 */
function merged(key, text, own) {
  const replaces = ![madeIn(key, text), ""].includes(madeIn(key, own));
  if (!own || !/^(guesses|exercise)\./.test(key)) return [text, replaces];
  const [given, mine] = [text, own].map((note) => JSON.parse(note));
  if (key.startsWith("guesses.")) return [JSON.stringify([...new Map([...mine, ...given])]), false];
  if (given.digest !== mine.digest || given.solved) return [text, false];
  let changes = false;
  for (const [at, answer] of mine.answers.entries()) {
    if ((given.answers[at] ?? "") === "") [given.answers[at], given.checked[at]] = [answer, mine.checked[at]];
    else changes ||= (answer ?? "") !== "" && answer !== given.answers[at];
  }
  return [JSON.stringify({ ...given, tried: given.tried || mine.tried }), changes];
}

/**
 * Add a file's work to what the browser has. Where both have a note, the file's counts, unless that would undo a
 * solved exercise. Returns the key of a sentence if nothing could be opened.
 * @param {File} file
 * @param {string} question Asked before the file replaces something that the visitor made.
 */
async function open(file, question) {
  if (file.size > MAX_BYTES) return "too_large";
  /** @type {SavedWork} */
  let work;
  let contents;
  /** @type {[string, string, boolean][]} */
  let notes;
  const before = storedNotes();
  try {
    work = JSON.parse(await file.text());
    if (work.format === FORMAT && work.version > VERSION) return "newer";
    if (work.format !== FORMAT || !holdsTexts(work.notes)) return "not_work";
    const decoded = (/** @type {string} */ text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    contents = Object.entries(work.files).map(([digest, text]) => ({ digest, content: decoded(text).buffer }));
    notes = Object.entries(work.notes)
      .filter(([key, text]) => text && (isSolved(text) || !isSolved(before[key])))
      .map(([key, text]) => [key, ...merged(key, text, before[key])]);
  } catch {
    return "not_work";
  }
  if (notes.some(([, , replaces]) => replaces) && !confirm(question)) return "";
  // The Lecture page offers a lecture that has given way.
  if (notes.some(([key, , replaces]) => key === "lecture" && replaces))
    notes.push([`lecture-replaced.${Date.now()}`, before.lecture, false]);
  try {
    if (!notes.every(([key, text]) => store(key, text))) throw new Error("refused");
    const stored = await storedDigests();
    for (const { digest, content } of contents)
      if (!stored.includes(digest)) await inFiles((files) => files.put(content, digest));
  } catch {
    for (const [key] of notes) store(key, before[key] ?? "");
    return "no_room";
  }
  const address = new URL(location.href);
  // A site's addresses have no query, and the app's always have one.
  if (address.search && work.link) address.search = work.link;
  history.replaceState(history.state, "", address);
  inTab(OPENED, "1");
  location.reload();
  return "";
}

/** @param {Params} words */
export function savedWork(words) {
  const status = el("p", "saved-status", { role: "status" });
  const report = async (/** @type {Promise<string>} */ outcome) =>
    fill(status, words[await outcome.catch(() => "failed")]);
  const input = el("input", "", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) report(open(input.files[0], words.replaces));
    input.value = "";
  });
  if (justOpened) fill(status, words.opened);
  const saving = button("saved-button", {}, () => report(save()), words.save);
  return el(
    "div",
    "saved-work",
    saving,
    button("saved-button", {}, () => input.click(), words.open),
    input,
    status,
  );
}

/**
 * A Streamlit component.
 * @param {{parentElement: HTMLElement, data: Params}} component
 */
export function render({ parentElement, data }) {
  if (parentElement.querySelector(".dtviz-saved-button")?.textContent === data.save) return;
  parentElement.querySelector(".dtviz-saved-work")?.remove();
  parentElement.append(savedWork(data));
}

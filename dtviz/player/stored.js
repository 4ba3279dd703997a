// What the browser stores: notes in localStorage, and the files that they name in IndexedDB.

import { el } from "./dom.js";

/** Its number is the version of what the notes hold. */
const PREFIX = "dtviz.1.";
const SHARE_MILLISECONDS = 2000;

/** Notes that the browser refused last until the page is left. @type {Params} */
const refused = {};
/** @type {Window | null} */
let shared = null;

/** @returns {Params} */
export function storedNotes() {
  /** @type {[string, string][]} */
  let kept = [];
  try {
    kept = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    // A browser may forbid storage.
  }
  const notes = { ...Object.fromEntries(kept.map(([key, text]) => [key.slice(PREFIX.length), text])), ...refused };
  return Object.fromEntries(Object.entries(notes).filter(([, text]) => text));
}

/**
 * An empty text drops the note. False if the browser refuses it.
 * @param {string} key
 * @param {string} text
 */
export function store(key, text) {
  shared?.postMessage({ changed: { [key]: text } }, "*");
  try {
    if (text) localStorage.setItem(PREFIX + key, text);
    else localStorage.removeItem(PREFIX + key);
    delete refused[key];
    return true;
  } catch {
    refused[key] = text;
    return false;
  }
}

/**
 * Replace a text that only this tab keeps, through reloads. Returns what it was.
 * @param {string} key
 * @param {string} text
 */
export function inTab(key, text) {
  try {
    const before = sessionStorage.getItem(key);
    sessionStorage.setItem(key, text);
    return before ?? "";
  } catch {
    return "";
  }
}

/**
 * Firefox gives each file on disk a storage of its own. So a site's pages all keep their notes in one hidden page.
 * @param {string} address That of shared_notes.html.
 */
export async function shareNotes(address) {
  shared = null;
  try {
    // Where that page's storage is this one's, its copy could only lag: a page can be left before it is told.
    if (localStorage.getItem("dtviz-shared.1")) return;
  } catch {
    // A browser may forbid storage.
  }
  const frame = document.body.appendChild(el("iframe", "", { src: address, hidden: true }));
  frame.onload = () => frame.contentWindow?.postMessage({ own: storedNotes() }, "*");
  /** @type {Params} */
  const notes = await new Promise((resolve) => {
    addEventListener("message", ({ source, data }) => source === frame.contentWindow && resolve(data));
    setTimeout(() => resolve({}), SHARE_MILLISECONDS);
  });
  for (const [key, text] of Object.entries(notes)) store(key, text);
  shared = frame.contentWindow;
}

/** Whether a stored note names the file with a digest. */
export function namedFiles() {
  const notes = Object.entries(storedNotes()).filter(([key]) => key.startsWith("file."));
  return (/** @type {IDBValidKey} */ digest) => notes.some(([, text]) => text.includes(String(digest)));
}

/**
 * One request to the stored files, whose keys are their digests.
 * @template T
 * @param {(files: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
export function inFiles(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("dtviz", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = ask(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/** Files that the server has and the browser would not store, each with its address. @type {Map<string, URL>} */
export const unstoredFiles = new Map();

/**
 * The link to the view on screen, without its frame. It is empty while the page has nothing to show.
 * After a text is entered it is stale until Python sends another, or until that time if the text changed nothing.
 * Its player has taken the last one's place once `mounted` resolves.
 * @type {{bookmark: string, staleSince: number, staleUntil: number, mounted?: Promise<unknown>}}
 */
export const onPage = { bookmark: "", staleSince: 0, staleUntil: 0 };

// Notes in the browser's own storage. The number in the prefix is the version of what they hold.

export const PREFIX = "dtviz.1.";

/** A browser may forbid storage, and a file opened from disk has none. */
export function storedNotes() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return /** @type {Params} */ (Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text])));
  } catch {
    return {};
  }
}

/**
 * An empty text drops the note. False if the browser refuses it.
 * @param {string} key
 * @param {string} text
 */
export function store(key, text) {
  try {
    if (text) localStorage.setItem(PREFIX + key, text);
    else localStorage.removeItem(PREFIX + key);
    return true;
  } catch {
    return false;
  }
}

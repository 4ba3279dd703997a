// Whether a button of the mouse, or a finger, is down on a player. Taking it away then would lose the press.

/** @param {HTMLElement} root */
export function watchPress(root) {
  /** @type {Promise<void> | null} */
  let held = null;
  root.addEventListener("pointerdown", ({ button, target }) => {
    // The browser's own menus keep the release to themselves.
    if (held || button || target instanceof HTMLSelectElement) return;
    const over = new AbortController();
    held = new Promise((resolve) => {
      const release = () => {
        over.abort();
        // The click comes after the release.
        setTimeout(() => {
          held = null;
          resolve();
        });
      };
      for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"])
        window.addEventListener(type, release, { signal: over.signal });
    });
  });
  /** Resolves once no press is under way. */
  return async () => {
    while (held) await held;
  };
}

// Whether a button of the mouse, or a finger, is down on a player. Taking it away then would lose the press.

/**
 * A function whose promise resolves once no press is under way.
 * @param {HTMLElement} root
 */
export function watchPress(root) {
  let latest = Promise.resolve();
  root.addEventListener("pointerdown", ({ button, target }) => {
    // The browser's own menus keep the release to themselves.
    if (button || target instanceof HTMLSelectElement) return;
    const over = new AbortController();
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"])
      window.addEventListener(type, () => over.abort(), { signal: over.signal });
    // The click comes after the release.
    latest = new Promise((resolve) => over.signal.addEventListener("abort", () => setTimeout(resolve)));
  });
  return async () => {
    for (let awaited = null; awaited !== latest; ) {
      awaited = latest;
      await awaited;
    }
  };
}

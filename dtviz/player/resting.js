// Where a player whose frame is part of the study has come to rest. Python is told, and later says that it heard.

/** Longer than the pause between steps, since the page that Python then draws would hold up the next one. */
const REST_MILLISECONDS = 800;

/** The latest place. A page switch can lose the player's own message, so store.js repeats it until it is heard. */
export const resting = { turn: 0, series: "", place: /** @type {Params} */ ({}) };
/** @type {{timer: number, send: () => void} | null} */
let unsent = null;

/**
 * @param {string} series
 * @param {Params} place
 * @param {Host["send"]} send
 */
export function moveTo(series, place, send) {
  Object.assign(resting, { turn: Date.now(), series, place });
  clearTimeout(unsent?.timer);
  unsent = { send: () => send?.({}), timer: window.setTimeout(flush, REST_MILLISECONDS) };
}

/** Tell Python now. */
export function flush() {
  clearTimeout(unsent?.timer);
  unsent?.send();
  unsent = null;
}

// No need to wait once the visitor reaches for something else.
window.addEventListener(
  "pointerdown",
  ({ target }) => /** @type {Element} */ (target).closest?.(".dtviz-player, a") || flush(),
  true,
);

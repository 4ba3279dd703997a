// A press that ends some typing brings a new player. That waits, or the button would go before its click.

/** Whether a button of a player is held down. */
let pressed = false;

/** @param {Event} event */
function notePress({ type, target }) {
  pressed =
    type === "pointerdown" && Boolean(/** @type {Element} */ (target).closest?.(".dtviz-player :is(a, button)"));
}
for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"])
  addEventListener(type, notePress, true);

/**
 * Act at once, or when the button that is held has had its click.
 * @param {() => void} act
 */
export function afterPress(act) {
  if (pressed) setTimeout(() => (pressed ? afterPress(act) : setTimeout(act, 20)), 20);
  else act();
}

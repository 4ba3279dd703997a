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

// Streamlit's buttons cannot wait. If one goes while it is held, the press is passed to the button that has its label.

const WAIT_MILLISECONDS = 2000;

/** @type {{button: Element, label: string, box: DOMRect} | null} */
let held = null;

const labelOf = (/** @type {Element} */ button) => (button.querySelector("p") ?? button).textContent?.trim() ?? "";

addEventListener(
  "pointerdown",
  (event) => {
    const button =
      !event.button && /** @type {Element} */ (event.target).closest?.(".st-key-frame button:not(.dtviz-player *)");
    held = button ? { button, label: labelOf(button), box: button.getBoundingClientRect() } : null;
  },
  true,
);

addEventListener(
  "pointerup",
  async ({ x, y }) => {
    const [own, until] = [held, Date.now() + WAIT_MILLISECONDS];
    if (!own?.label || own.button.isConnected) return;
    const { left, right, top, bottom } = own.box;
    while (held === own && left <= x && x <= right && top <= y && y <= bottom && Date.now() < until) {
      const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".st-key-frame button")]);
      const alike = buttons.filter((one) => labelOf(one) === own.label);
      if (alike.length === 1) return alike[0].click();
      await new Promise((later) => setTimeout(later, 50));
    }
  },
  true,
);

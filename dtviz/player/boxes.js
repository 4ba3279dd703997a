// Streamlit keeps some of what a box shows from Python, so a press would act on the value before it.

/** React takes a value for its own only if it was not set through the box itself. */
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;

/** A number over the most becomes the most at once. One under the least may still be being typed. */
export function keepNumbersInRange() {
  for (const type of ["input", "focusout"])
    document.addEventListener(
      type,
      ({ target: box }) => {
        if (!(box instanceof HTMLInputElement) || box.type !== "number") return;
        const { rangeOverflow, rangeUnderflow } = box.validity;
        if (!rangeOverflow && !(rangeUnderflow && type === "focusout")) return;
        setValue?.call(box, rangeOverflow ? box.max : box.min);
        if (type === "focusout") box.dispatchEvent(new Event("input", { bubbles: true }));
      },
      true,
    );
}

/** A category that is typed in a row's menu counts once the visitor moves on, as a number does. */
export function enterTypedCategories() {
  /** @type {HTMLInputElement | null} */
  let menu = null;
  /** @param {Event} event */
  const note = ({ target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    menu = box.matches("[class*=st-key-typed-] [role=combobox]") ? box : null;
  };
  const enter = () => {
    // Enter in an empty menu would pick its first option.
    if (menu?.value.trim() && menu.ariaExpanded === "true")
      menu.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    menu = null;
  };
  addEventListener("input", note, true);
  addEventListener("keydown", ({ key }) => key === "Tab" && enter(), true);
  addEventListener(
    "pointerdown",
    ({ target }) => {
      const pressed = /** @type {Element} */ (target);
      if (!menu?.parentElement?.contains(pressed) && !pressed.closest("[role=listbox]")) enter();
    },
    true,
  );
}

// Streamlit keeps a number that is out of its box's range from Python, so a press would act on the one before it.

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

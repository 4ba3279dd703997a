// Fonts differ in width by a fifth, so text is measured, and made smaller where it would not fit.

const [STEP, MIN_SCALE] = [0.04, 0.62];

/**
 * Give an element the largest text, up to what the styles ask for, at which it does not overflow.
 * @param {HTMLElement} element
 * @param {(element: HTMLElement) => boolean} [overflows]
 */
export function shrinkToFit(element, overflows = scrolls) {
  element.style.fontSize = "";
  const size = parseFloat(getComputedStyle(element).fontSize);
  for (let scale = 1 - STEP; scale >= MIN_SCALE && overflows(element); scale -= STEP)
    element.style.fontSize = `${size * scale}px`;
}

/** @param {HTMLElement} element */
function scrolls({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth || scrollHeight > clientHeight;
}

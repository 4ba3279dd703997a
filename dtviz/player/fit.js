// Languages and windows differ, so text is measured, and made smaller where it would not fit.

const [STEP, SMALLEST_PIXELS] = [0.04, 12];

/**
 * Give an element the largest text, up to what the styles ask for, at which it does not overflow.
 * @param {HTMLElement} element
 * @param {(element: HTMLElement) => boolean} [overflows]
 */
export function shrinkToFit(element, overflows = scrolls, smallest = SMALLEST_PIXELS) {
  element.style.fontSize = "";
  const size = parseFloat(getComputedStyle(element).fontSize);
  for (let now = size; now > smallest && overflows(element); ) {
    now = Math.max(smallest, now - STEP * size);
    element.style.fontSize = `${now}px`;
  }
}

/** @param {HTMLElement} element */
function scrolls({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth || scrollHeight > clientHeight;
}

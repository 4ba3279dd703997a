// Fonts differ in width by a fifth, so the lesson measures its text and makes it smaller where it would not fit.

const [STEP, MIN_SCALE] = [0.02, 0.7];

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
  return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
}

/**
 * Whether a picture's tables, cards and boxes leave the figure or cover each other.
 * @param {HTMLElement} picture
 */
export function isCrowded(picture) {
  const figure = (picture.closest(".dtviz-lesson-figure") ?? picture).getBoundingClientRect();
  const parts = picture.querySelectorAll("table, .dtviz-lesson-cards, .dtviz-lesson-box");
  const boxes = [...parts].map((part) => part.getBoundingClientRect()).filter(({ width }) => width > 0);
  return boxes.some(
    (a, at) =>
      Math.min(a.left - figure.left, figure.right - a.right, a.top - figure.top, figure.bottom - a.bottom) < 2 ||
      boxes.slice(0, at).some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
  );
}

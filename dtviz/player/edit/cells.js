// Changing a cell of the table of rows, in its place.

import { el, fill, set } from "../dom.js";
import { afterPress } from "../pressing.js";
import { dayAndTime, print } from "../text.js";
import { PERCENT, parseNumber } from "../typed.js";
import { workbench } from "./editor.js";

/** Such as 2.500 or 70 mm, which only the table's own notation and unit can settle. */
const FOR_THE_READER = /^[-−]?[1-9]\d{0,2}[.,]\d{3}(?![\d.,])[^\d]*$|\d *\p{L}+$/u;

// A finger would end the typing only with its click, too late for a link to another page.
addEventListener(
  "pointerdown",
  ({ target }) => {
    if (/** @type {Element} */ (target).closest?.("a, button"))
      /** @type {HTMLElement | null} */ (document.querySelector("[data-row] > input:focus"))?.blur();
  },
  true,
);

/**
 * Let the cells that have `data-row` be edited. One with no `data-feature` stands for its whole row.
 * @param {HTMLElement} table
 * @param {import("../panels/regions.js").RegionsView} view It knows each column.
 * @param {import("./editor.js").Editor} editor
 */
export function editCells(table, view, editor) {
  const { board, translate } = editor.context;

  /**
   * @param {HTMLElement} cell
   * @param {HTMLInputElement | HTMLSelectElement} [earlier] The same cell's box in the player before, to go on from.
   */
  function open(cell, earlier) {
    const [at, feature] = [Number(cell.dataset.row), Number(cell.dataset.feature)];
    const [row, shown] = [board.rows.numbers[at], [...cell.childNodes]];
    const { name, categories, values, unit } = view.column(feature);
    const value = values?.[at] ?? null;
    const whole = Number.isNaN(feature);
    const labels = whole ? [cell.textContent, translate("edit_copy_row"), translate("edit_delete_row")] : categories;
    const options = (labels ?? []).map((label, to) => el("option", "", { selected: !whole && to === value }, label));
    const text =
      value === null ? "" : unit?.dates ? dayAndTime(value)[unit.dates === "time" ? 1 : 0] : print(board, value);
    const control = labels
      ? el("select", "", ...options)
      : el("input", "", { type: unit?.dates || "text", value: text, inputmode: "decimal" });
    if (control instanceof HTMLSelectElement && !whole && value === null) control.selectedIndex = -1;
    set(control, { "aria-label": name, "data-own-keys": "all" });
    const apply = () => {
      const shares = unit?.after !== "%" && !name.includes("%") && values?.every((one) => Math.abs(one ?? 0) <= 1);
      const to = control instanceof HTMLSelectElement ? control.selectedIndex : typedIn(control, Boolean(shares));
      const typed = control.value.trim();
      const doubtful = control.type === "text" && typed && (to === null || FOR_THE_READER.test(typed));
      if (whole) editor.apply([to === 1 ? { row, add: true, cells: [] } : { row, delete: true }]);
      else if (doubtful) editor.apply([{ row, cells: [[feature, to]], text: typed }], afterPress);
      else if (to !== value && (to !== null || (!typed && feature >= 0)))
        editor.apply([{ row, cells: [[feature, to]] }], afterPress);
    };
    control.addEventListener("blur", () => {
      // A box has no `change` for text that it took over from another.
      if (!labels && control.value !== text && !control.hasAttribute("data-handed-on")) apply();
      setTimeout(() => fill(cell, ...shown));
    });
    if (labels)
      control.addEventListener("change", () => {
        apply();
        cell.focus({ preventScroll: true });
      });
    control.addEventListener("keydown", (event) => {
      const { key } = /** @type {KeyboardEvent} */ (event);
      if (!(control instanceof HTMLInputElement && ["Enter", "Escape"].includes(key))) return;
      if (key === "Escape") control.value = text;
      event.stopPropagation();
      cell.focus({ preventScroll: true });
    });
    fill(cell, control);
    control.focus({ preventScroll: true });
    if (control instanceof HTMLInputElement && earlier instanceof HTMLInputElement) {
      control.value = earlier.value;
      if (control.type === "text") control.setSelectionRange(earlier.selectionStart, earlier.selectionEnd);
    } else if (control instanceof HTMLInputElement) control.select();
    else if (navigator.userActivation?.isActive && self === top) control.showPicker?.();
  }

  /** @param {Event} event */
  function press(event) {
    const cell = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-row]"));
    if (workbench.on && cell && !cell.querySelector("select, input"))
      open(cell, event instanceof CustomEvent ? event.detail : undefined);
  }

  for (const type of ["click", "resume"]) table.addEventListener(type, press);
  table.addEventListener("keydown", (event) => event.key === "Enter" && press(event));
}

/**
 * @param {HTMLInputElement} input
 * @param {boolean} shares Whether its column runs from 0 to 1. Only there is 65% not 65.
 */
function typedIn({ type, value, valueAsNumber }, shares) {
  if (type === "text") return value.trim() ? parseNumber(shares ? value : value.replace(PERCENT, "")) : null;
  return Number.isNaN(valueAsNumber) ? null : valueAsNumber / 1000;
}

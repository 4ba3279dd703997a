// Changing a cell of the table of rows, in its place.

import { el, fill, set } from "../dom.js";
import { afterPress } from "../pressing.js";
import { dayAndTime, print } from "../text.js";
import { parseNumber } from "../typed.js";
import { workbench } from "./editor.js";

/** Such as 2.500, which only the table's own notation can settle. */
const TWO_WAYS = /^[-−]?[1-9]\d{0,2}[.,]\d{3}(?![\d.,])[^\d]*$/;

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

  /** @param {HTMLElement} cell */
  function open(cell) {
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
    set(control, { "aria-label": name, "data-own-keys": true });
    control.addEventListener("blur", () => setTimeout(() => fill(cell, ...shown)));
    control.addEventListener("change", () => {
      const to = control instanceof HTMLSelectElement ? control.selectedIndex : typedIn(control);
      const text = control.value.trim();
      const doubtful = control.type === "text" && text && (to === null || TWO_WAYS.test(text));
      if (whole) editor.apply([to === 1 ? { row, add: true, cells: [] } : { row, delete: true }]);
      else if (doubtful) editor.apply([{ row, cells: [[feature, to]], text }], afterPress);
      else if (to !== value && (to !== null || (!text && feature >= 0)))
        editor.apply([{ row, cells: [[feature, to]] }], afterPress);
      cell.focus({ preventScroll: true });
    });
    // An unchanged cell has no `change` to close it.
    control.addEventListener("keydown", (event) => {
      if (!(control instanceof HTMLInputElement && /** @type {KeyboardEvent} */ (event).key === "Enter")) return;
      event.stopPropagation();
      cell.focus({ preventScroll: true });
    });
    fill(cell, control);
    control.focus({ preventScroll: true });
    if (control instanceof HTMLInputElement) control.select();
    else if (navigator.userActivation?.isActive && self === top) control.showPicker?.();
  }

  /** @param {Event} event */
  function press({ target }) {
    const cell = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-row]"));
    if (workbench.on && cell && !cell.querySelector("select, input")) open(cell);
  }

  table.addEventListener("click", press);
  table.addEventListener("keydown", (event) => event.key === "Enter" && press(event));
}

/** @param {HTMLInputElement} input */
function typedIn({ type, value, valueAsNumber }) {
  if (type === "text") return value.trim() ? parseNumber(value, false) : null;
  return Number.isNaN(valueAsNumber) ? null : valueAsNumber / 1000;
}

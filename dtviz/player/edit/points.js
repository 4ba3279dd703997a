// The points of a plot under a mouse, a finger or the keyboard's cross: naming a row, and moving, painting and erasing.

import { clamp, el, fill, set, svg } from "../dom.js";
import { outline } from "../panels/markers.js";
import { jittered } from "../panels/plot.js";
import { amount, print } from "../text.js";
import { workbench } from "./editor.js";

const [REACH, FINGER_REACH, CLICK, BRUSH_GAP, KEY_STEP] = [11, 22, 4, 24, 6];
const TARGET = -1;
const ARROWS = /** @type {Record<string, Range2>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
});

export class Points {
  /**
   * @param {import("../panels/regions.js").RegionsView} view
   * @param {import("./editor.js").Editor | null} editor Without one, rows are only named.
   */
  constructor(view, editor) {
    this.view = view;
    this.editor = editor;
    this.plot = view.plot;
    this.axes = [0, 1];
    /** The press under way: the row that is held, where it began and where it last painted. */
    this.press = /** @type {{row: number | null, start: Range2, last: Range2, edits: Edit[]} | null} */ (null);
    this.visited = -1;
    this.layer = svg("svg", "layer", { "aria-hidden": "true" });
    this.label = el("p", "row-label", { role: "status", hidden: true });
    const { element } = this.plot;
    element.append(this.layer, this.label);
    const spot = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top } = element.getBoundingClientRect();
      return /** @type {Range2} */ ([clientX - left, clientY - top]);
    };
    element.addEventListener("pointerdown", (event) => {
      const [at, finger] = [spot(event), event.pointerType === "touch"];
      const reach = finger ? FINGER_REACH : REACH;
      this.name(at, reach);
      // A finger scrolls the page, until editing is switched on.
      if (!editor || event.button || event.target !== element || (finger && !workbench.on)) return;
      if (this.begin(at, reach)) element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => (this.press ? this.drag(spot(event)) : this.name(spot(event))));
    element.addEventListener("pointerup", () => this.end());
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || this.tell(null));
    if (!editor) return;
    set(element, { "data-keeps-focus": "points", role: "application" });
    set(element, { "aria-label": view.context.translate("edit_keys"), tabindex: 0 });
    element.addEventListener("keydown", (event) => event.target === element && this.onKey(event));
    element.addEventListener("focus", () => this.draw());
    element.addEventListener("blur", () => this.cancel());
  }

  /** @param {number[]} axes */
  show(axes) {
    this.axes = axes;
    const on = Boolean(this.editor) && workbench.on;
    set(this.plot.element, { "data-drags": on, "data-own-keys": on && "n", "data-tool": on && workbench.tool });
    this.draw();
  }

  /** Each row that is drawn, with its place in pixels. */
  places() {
    const [x, y] = jittered(this.axes.map((feature) => this.view.column(feature)));
    return this.view.rows.flatMap((row) => {
      const [across, up] = [x(row), y(row)];
      return across === null || up === null ? [] : [{ row, at: this.pixels([across, up]) }];
    });
  }

  /**
   * @param {Range2} spot
   * @param {number} reach
   */
  nearest(spot, reach) {
    const near = this.places().map(({ row, at }) => ({ row, away: distance(at, spot) }));
    return near.filter(({ away }) => away <= reach).sort((a, b) => a.away - b.away)[0]?.row ?? null;
  }

  /**
   * @param {number[]} values
   * @returns {Range2}
   */
  pixels([across, up]) {
    return [this.plot.x(across), this.plot.y(up)];
  }

  /**
   * The value on each axis, exactly.
   * @param {Range2} spot
   */
  values([x, y]) {
    const [{ left, right, top, bottom }, { xaxis, yaxis }] = [this.plot.area, this.plot.figure.axes];
    const shares = [(x - left) / (right - left), (bottom - y) / (bottom - top)];
    return [xaxis.range, yaxis.range].map(([low, high], axis) => low + clamp(shares[axis], 0, 1) * (high - low));
  }

  /**
   * The cells that a place stands for.
   * @param {Range2} spot
   * @returns {[number, number][]}
   */
  cells(spot) {
    const { xaxis, yaxis } = this.plot.figure.axes;
    const finest = this.editor?.edit.drawn ? 1 : undefined;
    return this.values(spot).map((value, axis) => [
      this.axes[axis],
      rounded(value, this.view.column(this.axes[axis]), [xaxis, yaxis][axis].range, finest),
    ]);
  }

  /**
   * Whether the press does anything.
   * @param {Range2} spot
   * @param {number} reach
   */
  begin(spot, reach) {
    const row = this.nearest(spot, reach);
    const { left, bottom } = this.plot.area;
    if (row === null && (workbench.tool === "move" || spot[0] < left || spot[1] > bottom)) return false;
    this.press = { row, start: spot, last: spot, edits: [] };
    if (workbench.tool === "erase") this.erase(spot, reach);
    else if (row === null) this.paint(spot);
    this.draw();
    return true;
  }

  /** @param {Range2} spot */
  drag(spot) {
    const { press } = this;
    if (!press) return;
    if (workbench.tool === "erase") this.erase(spot, REACH);
    else if (workbench.tool !== "move") distance(spot, press.last) >= BRUSH_GAP && this.paint(spot);
    else if (press.row !== null && (press.edits.length || distance(spot, press.start) > CLICK)) {
      // A point is drawn a little off its values, so a drag along one axis must leave the other's alone.
      const cells = this.cells(spot).filter((_, axis) => Math.abs(spot[axis] - press.start[axis]) > CLICK);
      press.edits = [{ row: this.number(press.row), cells }];
      this.tell(press.row, spot, new Map(cells));
    }
    this.draw();
  }

  end() {
    const [{ press, editor }, { tool }] = [this, workbench];
    const { classes, rows } = this.view.context.board;
    if (!press) return;
    const { row, edits } = press;
    // A click with a brush on a point changes its class.
    if (row !== null && !edits.length && classes && typeof tool === "number" && rows.target[row] !== tool)
      edits.push({ row: this.number(row), cells: [[TARGET, tool]] });
    this.press = null;
    if (edits.length) editor?.apply(edits);
  }

  cancel() {
    this.press = null;
    this.draw();
  }

  /** @param {Range2} spot */
  paint(spot) {
    if (!this.press) return;
    const cells = this.cells(spot);
    if (this.view.context.board.classes) cells.push([TARGET, Number(workbench.tool)]);
    this.press.last = spot;
    this.press.edits.push({ row: this.number(this.nearest(spot, Infinity) ?? 0), add: true, cells });
  }

  /**
   * @param {Range2} spot
   * @param {number} reach
   */
  erase(spot, reach) {
    const row = this.nearest(spot, reach);
    if (row !== null) this.press?.edits.push({ row: this.number(row), delete: true });
  }

  /** @param {number} row */
  number(row) {
    return this.view.context.board.rows.numbers[row];
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, shiftKey } = event;
    const { left, right, top, bottom } = this.plot.area;
    const places = this.places();
    let spot = workbench.cross ? this.pixels(workbench.cross) : (places[0]?.at ?? [(left + right) / 2, bottom / 2]);
    if (!workbench.on) return key === "Enter" && this.editor?.turn(true);
    if (key in ARROWS) {
      const [x, y] = ARROWS[key].map((way, axis) => spot[axis] + way * KEY_STEP * (shiftKey ? 5 : 1));
      spot = [clamp(x, left, right), clamp(y, top, bottom)];
      this.drag(spot);
    } else if (key.toLowerCase() === "n" && places.length && !this.press) {
      this.visited = (this.visited + (shiftKey ? places.length - 1 : 1)) % places.length;
      spot = places[this.visited].at;
    } else if (key === "Delete" || key === "Backspace") {
      const row = this.nearest(spot, REACH);
      if (row !== null) this.editor?.apply([{ row: this.number(row), delete: true }]);
    } else if (key === "Enter") {
      if (this.press || (this.begin(spot, REACH) && workbench.tool !== "move")) this.end();
    } else return;
    event.preventDefault();
    workbench.cross = this.values(spot);
    if (!this.press) this.name(spot);
    this.draw();
  }

  /**
   * @param {Range2} spot
   * @param {number} [reach]
   */
  name(spot, reach = REACH) {
    this.tell(this.plot.key ? this.nearest(spot, reach) : null, spot);
  }

  /**
   * Say which row this is, beside a place.
   * @param {number | null} row
   * @param {Range2} [spot]
   * @param {Map<number, number>} [moved] The values that it is being given.
   */
  tell(row, [x, y] = [0, 0], moved = new Map()) {
    const { board, translate } = this.view.context;
    set(this.label, { hidden: row === null });
    set(this.plot.element, { "data-grabs": row !== null && Boolean(this.editor) });
    if (row === null) return;
    const line = (/** @type {number} */ feature) => {
      const { name, values, categories } = this.view.column(feature);
      const value = moved.get(feature) ?? values?.[row] ?? 0;
      const number = () => (feature === TARGET ? print(board, value) : amount(board, feature, value));
      return el("span", "name", `${name}: ${categories?.[value] ?? number()}`);
    };
    const title = translate("row_name", { name: board.rows.names?.[row] ?? this.number(row) });
    fill(this.label, el("strong", "name", title), ...[...new Set([...this.axes, TARGET])].map(line));
    const { width, height } = this.plot;
    const across = x < width / 2 ? `left: ${x + 16}px` : `right: ${width - x + 16}px`;
    this.label.style.cssText = `${across}; ${y < height / 2 ? `top: ${y + 12}px` : `bottom: ${height - y + 12}px`}`;
  }

  /** The edits that the tree does not know of yet, and the keyboard's cross. */
  draw() {
    if (!this.editor || !this.plot.key) return;
    const { editor, plot } = this;
    const { numbers, target } = this.view.context.board.rows;
    const shapes = [...workbench.sent, ...workbench.waiting, ...(this.press?.edits ?? [])].flatMap((edit) => {
      const [row, cells] = [numbers.indexOf(edit.row), new Map(edit.cells)];
      const values = this.axes.map((feature) => cells.get(feature) ?? this.view.column(feature).values?.[row] ?? NaN);
      const [x, y] = this.pixels(values);
      if (Number.isNaN(x + y)) return [];
      if (edit.delete) return svg("path", "cursor", { d: `M${x - 6} ${y - 6}l12 12m0 -12l-12 12` });
      const { colour = "#2B8CCB", symbol = "circle" } = editor.classes[cells.get(TARGET) ?? target[row]] ?? {};
      return svg("path", "new-point", { d: `M${x} ${y}${outline(symbol, 5.5)}`, fill: colour });
    });
    const crossed = workbench.on && workbench.cross && plot.element.matches(":focus-visible");
    const [x, y] = this.pixels(workbench.cross ?? [0, 0]);
    fill(this.layer, ...shapes, crossed && svg("path", "cursor thin", { d: `M${x - 14} ${y}h28M${x} ${y - 14}v28` }));
  }
}

/**
 * @param {Range2} one
 * @param {Range2} other
 */
function distance([x, y], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY);
}

/**
 * A value as its column would hold it: a category, a whole day, or as many decimals as the others have and a pixel tells.
 * @param {number} value
 * @param {Column} column
 * @param {Range2} range
 * @param {number} [decimals]
 */
export function rounded(value, { categories, values, unit }, [low, high], decimals) {
  if (categories) return clamp(Math.round(value), 0, categories.length - 1);
  if (unit?.dates) return Math.round(value / (unit.step || 1)) * (unit.step || 1);
  const decimalsOf = (/** @type {number | null} */ cell) => {
    const [digits, power] = (cell ?? 0).toExponential().split("e");
    return (digits.split(".")[1]?.length ?? 0) - Number(power);
  };
  const seen = Math.ceil(-Math.log10((high - low) / 200));
  const places = decimals ?? Math.min(seen, Math.max(0, ...(values ?? []).map(decimalsOf)));
  return Number((Math.round(value * 10 ** places) / 10 ** places).toPrecision(15)) + 0;
}

// The data panel: the regions on two chosen features, or the rows as a table.

import { button, el, fill, set } from "../dom.js";
import { editCells } from "../edit/cells.js";
import { Editor, workbench } from "../edit/editor.js";
import { Points } from "../edit/points.js";
import { fit } from "../text.js";
import { Panel } from "./panel.js";
import { RegionsView, TARGET } from "./regions.js";
import { TableView } from "./table.js";

export class DataPanel extends Panel {
  /**
   * @param {Context} context
   * @param {import("../tree/model.js").TreeModel} model
   */
  constructor(context, model) {
    super(context, "data", context.translate("data"));
    const { rows } = context.board;
    this.model = model;
    const edit = context.host.send && context.board.page?.edit;
    this.editor = edit ? new Editor(context, edit) : null;
    this.regions = new RegionsView(context, model);
    this.table = new TableView(context, model);
    this.points = new Points(this.regions, this.editor);
    if (this.editor) {
      editCells(this.table.element, this.regions, this.editor);
      this.regions.range = (feature, own) => steadyRange(feature, this.editor?.edit.drawn ? [0, 10] : own);
    }
    this.note = el("p", "note");
    this.pickers = rows.axes.length > 1 ? [this.picker(0), this.picker(1)] : [];
    if (this.pickers.length) this.regions.element.append(...this.pickers);
    set(this.regions.element, { "data-picks": this.pickers.length > 0 });
    this.switch = button("link", {}, () => {
      context.display.set("data", this.asTable ? "plot" : "rows");
      context.redraw();
    });
    this.stack = el("div", "stack");
    fill(this.tools, this.editor?.switch, this.switch);
    this.hold(this.stack);
  }

  get asTable() {
    const { board, display } = this.context;
    return display.has("data") ? display.get("data") === "rows" : board.rows.asTable && !this.editor?.edit.drawn;
  }

  /** The features across and up. */
  get axes() {
    const { board, display } = this.context;
    const [across, up] = display.get("axes").split(".").map(Number);
    const chosen = across !== up && [across, up].every((feature) => board.rows.columns[feature]?.values);
    const usual = [board.rows.axes[0], board.rows.axes[1] ?? TARGET];
    if (chosen || !this.editor || !workbench.on) return chosen ? [across, up] : usual;
    const drawable = (/** @type {number} */ at) =>
      at === TARGET ? usual[1] === TARGET : board.rows.columns[at]?.values;
    if (!workbench.axes?.every(drawable)) workbench.axes = usual;
    return [...workbench.axes];
  }

  /**
   * A menu that lies over an axis's label.
   * @param {number} axis
   */
  picker(axis) {
    const { board, translate, display, redraw } = this.context;
    const label = translate(axis ? "y_axis" : "x_axis");
    const names = board.rows.columns.map(({ name, label }) => fit(label || name, 320, 14));
    const options = board.rows.columns.map(
      ({ values }, feature) => values && el("option", "", { value: feature }, names[feature]),
    );
    const menu = el("select", axis ? "pick-up" : "pick-across", { "aria-label": label, title: label }, ...options);
    menu.addEventListener("change", () => {
      const [feature, { axes }] = [Number(menu.value), this];
      if (feature === axes[1 - axis]) axes.reverse();
      else axes[axis] = feature;
      display.set("axes", axes.join("."));
      redraw();
    });
    return menu;
  }

  /** @param {import("./regions.js").Cuts} cuts */
  async show(cuts) {
    const { board, translate } = this.context;
    const view = this.asTable ? this.table : this.regions;
    if (this.stack.firstChild !== view.element) fill(this.stack, view.element, this.note, this.editor?.element);
    this.editor?.show(this.asTable);
    this.table.editing = Boolean(this.editor) && workbench.on;
    fill(this.switch, translate(this.asTable ? "show_plot" : "show_rows"));
    this.setTitle(translate(this.asTable ? "rows" : this.axes[1] === TARGET && !board.classes ? "steps" : "data"));
    if (this.asTable) {
      this.table.show(cuts);
      return this.setNote(this.table.partial ? [translate("some_rows")] : [], false);
    }
    const { columns, perNode, total } = board.rows;
    for (const [axis, menu] of this.pickers.entries()) menu.value = String(this.axes[axis]);
    const cutOn = (cuts.model ?? this.model).nodes.filter(cuts.isSplit).flatMap(({ split }) => split?.feature ?? []);
    const others = [...new Set(cutOn)].filter((feature) => !this.axes.includes(feature)).map((at) => columns[at].name);
    const notes = [
      others.length ? translate("other_features", { features: others.join(", ") }) : "",
      this.axes.some((feature) => columns[feature]?.values?.includes(null)) ? translate("not_drawn") : "",
      this.axes.some((feature) => columns[feature]?.spread && !columns[feature].categories) ? translate("spread") : "",
      perNode < total ? translate("some_rows") : "",
    ];
    this.setNote(notes, columns.length > 2);
    await this.regions.show(this.axes, cuts);
    this.points.show(this.axes);
  }

  /**
   * @param {string[]} sentences
   * @param {boolean} keepRoom Hold the line even while it is empty, so that the plot does not jump.
   */
  setNote(sentences, keepRoom) {
    const text = sentences.filter(Boolean).join(" ");
    fill(this.note, text || (keepRoom && "\u00a0"));
  }
}

/**
 * An axis does not shrink while its table is edited, so that the other points stay where they are.
 * @param {number} feature
 * @param {Range2} own
 * @returns {Range2}
 */
function steadyRange(feature, [low, high]) {
  const [before = low, after = high] = workbench.ranges.get(feature) ?? [];
  // A point at the very edge makes room for more.
  const slack = (after - before) * 0.04;
  workbench.ranges.set(feature, [low < before - slack ? low : before, high > after + slack ? high : after]);
  return workbench.ranges.get(feature) ?? [low, high];
}

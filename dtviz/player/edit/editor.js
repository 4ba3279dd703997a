// Editing the table from the player: the tools, and the edits on their way to Python.

import { button, el, fill, name, set } from "../dom.js";
import { marker } from "../panels/bars.js";

/** A message can be lost with the connection, so nothing waits for an answer for longer than this. */
const ANSWER_MILLISECONDS = 3000;

/** Stands for an Undo on its way. Until its table comes, no row can be named. */
const ANOTHER_TABLE = { row: 0 };

/** What outlasts the player, since each edit brings a new one. */
export const workbench = {
  original: "",
  on: false,
  /** A class's position, or what else a press does. @type {number | "move" | "erase"} */
  tool: "move",
  /** The names of the features, whose positions `ranges` and `axes` go by. */
  features: "",
  /** The axes keep their ranges while points move. By feature. @type {Map<number, Range2>} */
  ranges: new Map(),
  /** And their features, which would otherwise follow the tree's questions. @type {number[] | null} */
  axes: null,
  /** The keyboard's cross, as a value on each axis. @type {number[] | null} */
  cross: null,
  /** Python is sent one batch at a time. @type {Edit[]} */
  sent: [],
  /** Its message's id, and the series of the table that it was sent for. */
  id: "",
  sentFor: "",
  /** @type {Edit[]} */
  waiting: [],
  /** Presses of Undo and of Original table that wait for their turn. @type {("undo" | "reset")[]} */
  history: [],
  timer: 0,
  /** What a press asked of Python while edits were on their way. @type {object | null} */
  afterwards: null,
};

/**
 * Whether a message must wait for edits, since Streamlit keeps only the last of two that come close together.
 * @param {object} message
 */
export function waitsForEdits(message) {
  if (!("type" in message) || message.type === "edit" || !(workbench.sent.length || workbench.waiting.length))
    return false;
  workbench.afterwards = message;
  return true;
}

/**
 * Edits with the numbers that their rows have once other edits are done. Those of deleted rows are left out.
 * @param {Edit[]} edits
 * @param {Edit[]} done
 */
function renumbered(edits, done) {
  const gone = [...new Set(done.flatMap((edit) => (edit.delete ? edit.row : [])))];
  return edits
    .filter(({ row }) => !gone.includes(row))
    .map((edit) => ({ ...edit, row: edit.row - gone.filter((row) => row < edit.row).length }));
}

export class Editor {
  /**
   * @param {Context} context
   * @param {Editing} edit
   */
  constructor(context, edit) {
    const { board, translate } = context;
    this.context = context;
    this.edit = edit;
    if (workbench.original !== edit.original) {
      const fromPlane = edit.drawn && workbench.original === "plane";
      const fresh = {
        on: edit.undo || edit.drawn,
        features: "",
        original: edit.original,
        history: [],
      };
      Object.assign(workbench, fresh, fromPlane ? {} : { tool: edit.drawn ? 0 : "move", cross: null, waiting: [] });
    }
    const features = JSON.stringify(board.rows.columns.map(({ name }) => name));
    if (workbench.features !== features) Object.assign(workbench, { features, ranges: new Map(), axes: null });
    this.classes = [...(board.classes ?? []), ...(edit.newClass ? [edit.newClass] : [])];
    if (Number(workbench.tool) >= Math.max(1, this.classes.length)) workbench.tool = "move";
    const brushes = this.classes.map((style, at) => {
      const label = translate("edit_brush", style);
      return this.tool(at, { title: label, "aria-label": label }, marker(style), name(style.name));
    });
    const word = (/** @type {"move" | "erase"} */ tool) => this.tool(tool, {}, translate(`edit_${tool}`));
    this.tools = el(
      "div",
      "edit-tools",
      word("move"),
      ...(brushes.length ? brushes : [this.tool(0, {}, translate("edit_add"))]),
      word("erase"),
    );
    const history = (/** @type {"undo" | "reset"} */ key, shortcut = "") =>
      button(
        "button small",
        { "aria-disabled": String(!edit[key]), "data-keeps-focus": key, "aria-keyshortcuts": shortcut || null },
        () => {
          if (!workbench.on) return;
          workbench.history.push(key);
          if (!workbench.sent.length) this.answered();
        },
        translate(`edit_${key}`),
      );
    this.history = el("div", "edit-history", history("undo", "U"), history("reset"));
    this.sentence = el("p", "edit-sentence", { role: "status", "data-told": Boolean(edit.sentence) });
    this.element = el("div", "editor", this.sentence, this.tools, this.history);
    this.switch = button("link", {}, () => this.turn(!workbench.on), translate("edit"));
    // The player has a place to report only once its scene is built.
    queueMicrotask(() => {
      // A lecture's players have no series, and each new one is an answer.
      if (!workbench.sentFor || workbench.sentFor !== board.page?.series)
        workbench.waiting = renumbered(workbench.waiting, workbench.sent);
      else if (workbench.sent.length && edit.answered !== workbench.id) return;
      this.answered();
    });
  }

  /**
   * @param {typeof workbench.tool} tool
   * @param {import("../dom.js").Attributes} attributes
   * @param {import("../dom.js").Child[]} label
   */
  tool(tool, attributes, ...label) {
    const pick = () => {
      workbench.tool = tool;
      this.context.redraw();
    };
    return button("button small", { ...attributes, "data-tool": tool }, pick, ...label);
  }

  /** @param {boolean} on */
  turn(on) {
    Object.assign(workbench, { on, tool: "move", axes: null });
    this.context.redraw();
    // On a phone, the panel may be far down the page.
    if (on) requestAnimationFrame(() => this.element.closest(".dtviz-panel")?.scrollIntoView({ block: "nearest" }));
  }

  /**
   * @param {Edit[]} edits
   * @param {(send: () => void) => void} [when]
   */
  apply(edits, when = (send) => send()) {
    if (workbench.sent.includes(ANOTHER_TABLE) || !edits.length) return this.context.redraw();
    workbench.on = true;
    workbench.waiting.push(...edits);
    when(() => workbench.sent.length || this.answered());
    this.context.redraw();
  }

  answered() {
    const edits = workbench.waiting.splice(0);
    clearTimeout(workbench.timer);
    workbench.sent = [];
    if (edits.length) return this.send({ edits }, edits);
    const key = workbench.history.shift();
    if (key && this.edit[key]) return this.send({ [key]: true }, [ANOTHER_TABLE]);
    workbench.history = [];
    if (workbench.afterwards) this.context.host.send?.(workbench.afterwards);
    workbench.afterwards = null;
  }

  /**
   * @param {object} message
   * @param {Edit[]} edits
   */
  send(message, edits) {
    const { board, host, place, redraw } = this.context;
    Object.assign(workbench, { sent: edits, id: String(Date.now()), sentFor: board.page?.series ?? "" });
    host.send?.({ type: "edit", id: workbench.id, place: place(), ...message });
    workbench.timer = window.setTimeout(() => {
      // It is not known whether rows have gone, and so which rows the later edits would hit.
      if (edits.some((edit) => edit.delete)) workbench.waiting = [];
      this.answered();
      redraw();
    }, ANSWER_MILLISECONDS);
  }

  /** @param {boolean} asTable */
  show(asTable) {
    const { board, root, translate } = this.context;
    const copies = board.rows.columns.length > 2 ? ` ${translate("edit_copies")}` : "";
    const inPlot = translate(board.classes ? "edit_plot" : "edit_plot_numbers") + copies;
    fill(this.sentence, this.edit.sentence || (asTable ? translate("edit_table") : inPlot));
    set(root, { "data-editing": workbench.on, "data-drawing": workbench.on && this.edit.drawn });
    set(this.element, { hidden: !workbench.on });
    set(this.tools, { hidden: asTable });
    set(this.switch, { "aria-pressed": workbench.on && "true" });
    for (const tool of this.tools.querySelectorAll("button"))
      set(tool, { "aria-pressed": String(tool.dataset.tool === String(workbench.tool)) });
  }
}

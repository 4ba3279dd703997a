// The lesson's pictures. Python has placed everything in percentages, so they fit any screen with no measuring.

import { el, fill, set, svg } from "../../player/dom.js";
import { shrinkToFit } from "../../player/fit.js";
import { meter } from "../../player/panels/bars.js";
import { workingLine } from "../../player/panels/working.js";

const GLIDE = { duration: 650, easing: "ease-in-out" };
const STRETCHED = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };

const at = (/** @type {number[]} */ [x, y]) => `left: ${x}%; top: ${y}%`;

/** @param {LessonLink} link */
export function linkView({ text, address }) {
  return el("a", "lesson-link", { href: address, target: "_blank", rel: "noopener" }, `${text}\u00a0↗`);
}

/** @param {LearnBoard} board */
export function figureView(board) {
  const element = el("div", "lesson-figure");
  const tokens = () => new Map([...element.querySelectorAll("[data-token]")].map((one) => [nameOf(one), one]));
  const nameOf = (/** @type {Element} */ token) => token.getAttribute("data-token");
  const fit = () => {
    for (const picture of element.querySelectorAll("div[data-kind]"))
      shrinkToFit(/** @type {HTMLElement} */ (picture), isCrowded);
  };
  return {
    element,
    fit,
    /** @param {LessonFrame} frame */
    show({ legend, pictures, formulas, stacked }) {
      const before = new Map([...tokens()].map(([name, token]) => [name, token.getBoundingClientRect()]));
      const painter = new Painter(board, legend);
      const keys = legend.map((name, mark) => el("span", "", painter.mark(mark, false), name));
      fill(
        element,
        keys.length > 0 && el("div", "lesson-legend", ...keys),
        el("div", "lesson-pictures", { "data-stacked": stacked }, ...pictures.map((one) => painter.picture(one))),
        formulas.length > 0 && el("div", "main-lines", ...formulas.map((line) => workingLine(board, line))),
      );
      fit();
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      for (const [name, token] of tokens()) {
        const [from, to] = [before.get(name), token.getBoundingClientRect()];
        if (from) token.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, GLIDE);
      }
    },
  };
}

class Painter {
  /**
   * @param {LearnBoard} board
   * @param {string[]} legend
   */
  constructor({ marks }, legend) {
    this.marks = marks;
    this.legend = legend;
  }

  /** @param {LessonPicture} picture */
  picture(picture) {
    const title = picture.title && el("h3", "", picture.title);
    const look = picture.kind === "sheet" && picture.look;
    return el("div", "lesson-picture", { "data-kind": picture.kind, "data-look": look }, title, this.body(picture));
  }

  /** @param {LessonPicture} picture */
  body(picture) {
    switch (picture.kind) {
      case "sheet":
        return this.sheet(picture);
      case "groups":
        return el("div", "lesson-groups", ...picture.groups.map((group) => this.group(group)));
      case "diagram":
        return this.diagram(picture);
      case "plot":
        return this.plot(picture);
      case "cards":
        return el("div", "lesson-cards", ...picture.cards.map(card));
    }
  }

  /**
   * @param {number} mark
   * @param {boolean} [spoken] Whether a screen reader names its class.
   */
  mark(mark, spoken = true, attributes = {}) {
    const [[colour, shape], name] = [this.marks[mark], spoken && this.legend[mark]];
    const named = name ? { role: "img", "aria-label": name } : {};
    return el("span", "lesson-mark", { style: `--own: ${colour}`, "data-shape": shape, ...named, ...attributes });
  }

  /** @param {LessonToken[]} tokens */
  tokens(tokens) {
    const marks = tokens.map(([mark, name]) => this.mark(mark, true, { "data-token": name || null }));
    return tokens.length > 0 && el("span", "lesson-tokens", ...marks);
  }

  /** @param {LessonSheet} sheet */
  sheet({ head, rows }) {
    const line = (/** @type {LessonCell[]} */ cells, /** @type {"th" | "td"} */ tag) => {
      const made = cells.map(({ text, groups = [], share, tone }) => {
        const parts = [...groups.map((tokens) => this.tokens(tokens)), text, share !== undefined && meter(share)];
        return el(tag, "", { "data-tone": tone }, el("div", "", ...parts));
      });
      return el("tr", "", ...made);
    };
    const body = el("tbody", "", ...rows.map((row) => line(row, "td")));
    return el("table", "", head.length > 0 && el("thead", "", line(head, "th")), body);
  }

  /**
   * @param {LessonGroup} group
   * @param {HTMLElement | false} [mark] Stands before the title.
   */
  group({ title, tokens, notes, tone }, mark = false) {
    return el(
      "div",
      "lesson-box",
      { "data-tone": tone },
      (title || mark) && el("strong", "", mark, title),
      this.tokens(tokens),
      ...notes.map((note) => el("span", "lesson-note", note)),
    );
  }

  /** @param {LessonBox} box */
  box(box) {
    const { x, room, mark, counts, tag } = box;
    const element = this.group(
      box,
      mark !== null && !counts.length && !box.tokens.length && this.mark(mark, !box.title),
    );
    const tallies = counts.map(([own, count]) => el("span", "", this.mark(own), String(count)));
    if (tallies.length) element.append(el("span", "lesson-counts", ...tallies));
    if (tag) element.append(el("span", "lesson-tag", tag));
    const colour = mark === null ? "" : `--own: ${this.marks[mark][0]}`;
    set(element, { style: `margin-left: ${x}%; --room: ${room}%; ${colour}`, "data-leaf": mark !== null });
    return element;
  }

  /** @param {LessonDiagram} diagram */
  diagram({ boxes, small }) {
    const depths = [...new Set(boxes.map(({ depth }) => depth))].sort();
    const levels = depths.flatMap((depth) => {
      const level = boxes.filter((box) => box.depth === depth);
      return [depth > 0 && branches(level), el("div", "lesson-level", ...level.map((box) => this.box(box)))];
    });
    return el("div", "lesson-diagram", { "data-small": small }, ...levels);
  }

  /** @param {LessonPlot} plot */
  plot({ across, up, areas, strokes, dots, rings, labels }) {
    const placed = dots.map(([x, y, mark]) => {
      const dot = this.mark(mark, false);
      dot.style.cssText += at([x, y]);
      return dot;
    });
    const label = (/** @type {LessonPlot["labels"][0]} */ { at: point, text, side, tone }) =>
      el("span", "lesson-label", { style: at(point), "data-side": side, "data-tone": tone }, text);
    const ground = el(
      "div",
      "lesson-ground",
      { "data-crowd": dots.length > 150 ? "dense" : dots.length > 10 ? "some" : "few" },
      svg(
        "svg",
        "",
        STRETCHED,
        ...areas.map(([mark, d]) => svg("path", "region", { d, fill: this.marks[mark][0] })),
        ...strokes.map(({ points, tone }) => svg("polyline", "", { points: points.join(" "), "data-tone": tone })),
      ),
      ...placed,
      ...rings.map((point) => el("span", "lesson-ring", { style: at(point) })),
      ...across.ticks.map(([x, text]) => label({ at: [x, 100], text, side: "foot", tone: "tick" })),
      ...up.ticks.map(([y, text]) => label({ at: [0, y], text, side: "left", tone: "tick" })),
      ...labels.map(label),
    );
    const titles = [el("span", "lesson-up", up.title), el("span", "lesson-across", across.title)];
    return el("div", "lesson-plot", { "data-flat": !up.ticks.length }, ground, ...titles);
  }
}

/**
 * The lines that lead to a level's boxes, each with its answer.
 * @param {LessonBox[]} level
 */
function branches(level) {
  const curves = level.map(({ x, above, tone }) =>
    svg("path", "", { d: `M${above} 0C${above} 45 ${x} 15 ${x} 70V100`, "data-tone": tone }),
  );
  const answers = level.map(({ x, answer, tone }) =>
    el("span", "", { style: `left: ${x}%`, "data-tone": tone }, answer),
  );
  return el("div", "lesson-branches", svg("svg", "", STRETCHED, ...curves), ...answers);
}

/** @param {LessonCards["cards"][0]} card */
function card({ title, text, link }) {
  return el("div", "", el("h3", "", title), el("p", "", `${text} `, link && linkView(link)));
}

/**
 * Whether a picture's tables, cards and boxes leave the figure or cover each other.
 * @param {HTMLElement} picture
 */
function isCrowded(picture) {
  const figure = (picture.closest(".dtviz-lesson-figure") ?? picture).getBoundingClientRect();
  const parts = picture.querySelectorAll("table, .dtviz-lesson-cards, .dtviz-lesson-box");
  const boxes = [...parts].map((part) => part.getBoundingClientRect()).filter(({ width }) => width > 0);
  return boxes.some(
    (a, at) =>
      Math.min(a.left - figure.left, figure.right - a.right, a.top - figure.top, figure.bottom - a.bottom) < 2 ||
      boxes.slice(0, at).some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
  );
}

// Plots that do not step, as dtviz/story/plots.py describes them.

import { el, fill, set, svg } from "./dom.js";
import { outline } from "./panels/markers.js";
import { Plot } from "./panels/plot.js";

/**
 * @param {HTMLElement} parent
 * @param {StillPlot[]} plots
 * @param {Promise<unknown>} styled Settles once the player's styles are there.
 * @returns {() => void} Stops following the page's width.
 */
export function drawPlots(parent, plots, styled) {
  const views = plots.map((still) => {
    const plot = new Plot(/** @type {Context} */ ({ board: { decimal: still.decimal }, watch: (_) => {} }));
    const title = still.title && el("strong", "", still.title);
    const box = el("div", "figure", { role: "img", "aria-label": still.label }, title, plot.element, legend(still));
    return { still, plot, box };
  });
  const sizes = new ResizeObserver(async () => {
    await Promise.all([styled, document.fonts.load("1em Inter").catch(() => {})]);
    for (const { still, plot, box } of views)
      set(box, { "data-drawn": await plot.draw("", () => figure(plot, still)) });
  });
  const row = parent.querySelector(".dtviz-plots") ?? parent.appendChild(el("div", "plots"));
  fill(row, ...views.map(({ box }) => box));
  sizes.observe(row);
  return () => sizes.disconnect();
}

/** @param {StillPlot} still */
function legend({ lines }) {
  const named = lines.filter(({ name }) => name);
  const sample = (/** @type {StillPlot["lines"][0]} */ line) =>
    svg("svg", "", { width: 26, height: 8 }, stroke(line, "M0 4H26"));
  return (
    named.length > 0 && el("div", "figure-legend", ...named.map((line) => el("span", "", sample(line), line.name)))
  );
}

/**
 * @param {StillPlot["lines"][0]} line
 * @param {string} d
 */
function stroke({ colour, width, dashes }, d) {
  return svg("path", "still-line", {
    d,
    fill: "none",
    stroke: colour,
    "stroke-width": width,
    "stroke-dasharray": dashes,
  });
}

/**
 * @param {Plot} plot
 * @param {StillPlot} still
 */
function figure(plot, { across, up, lines, dots, cells }) {
  const marks = (/** @type {StillPlot["dots"][0]} */ { x, y, colour, symbol, size }) => {
    const shape = outline(symbol, size / 2);
    const placed = x.map((value, at) =>
      value === null || y[at] === null ? "" : `M${plot.x(value)} ${plot.y(y[at])}${shape}`,
    );
    return svg("path", "", { d: placed.join(""), fill: colour });
  };
  const shapes = () => [
    plot.ground(),
    ...dots.map(({ colour }, kind) => svg("path", "region", { d: area(plot, cells, kind), fill: colour })),
    ...lines.map((line) => stroke(line, plot.through(line.x, line.y))),
    ...dots.map(marks),
  ];
  return { ...plot.scatterFigure(across, up), shapes };
}

/**
 * The cells of one class. They meet on whole pixels, so that no seams show.
 * @param {Plot} plot
 * @param {number[][]} cells
 * @param {number} kind
 */
function area({ area: { left, right, top, bottom } }, cells, kind) {
  const y = (/** @type {number} */ row) => Math.round(bottom - ((bottom - top) * row) / cells.length);
  const x = (/** @type {number} */ column) => Math.round(left + ((right - left) * column) / cells[0].length);
  const box = (/** @type {number} */ row, /** @type {number} */ at) =>
    `M${x(at)} ${y(row)}H${x(at + 1)}V${y(row + 1)}H${x(at)}z`;
  return cells.flatMap((kinds, row) => kinds.map((own, at) => (own === kind ? box(row, at) : ""))).join("");
}

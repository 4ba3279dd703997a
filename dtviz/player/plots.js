// Plots that do not step, as dtviz/story/plots.py describes them.

import { el, set } from "./dom.js";
import { FONT } from "./text.js";
import { numberTicks } from "./ticks.js";

const TEXT = 14;
// The most that the other axis, with its numbers and its title, takes of a plot's width and of its height.
const BESIDE = 140;
const BELOW = 90;

/**
 * Plots that are there already stay until the new ones are drawn, so a slider does not make them blink.
 * @param {HTMLElement} parent
 * @param {{label: string, data: object[], layout: Record<string, any>}[]} plots
 * @param {Promise<Plotter>} ready
 * @returns {() => void} Stops following the page's width.
 */
export function drawPlots(parent, plots, ready) {
  const row = parent.querySelector(".dtviz-figures") ?? parent.appendChild(el("div", "figures"));
  while (row.children.length < plots.length) row.append(el("div", "figure", { role: "img" }));
  for (const [at, { label }] of plots.entries()) set(row.children[at], { "aria-label": label });
  let turns = 0;
  const draw = async () => {
    const [plotter, turn] = [await ready, ++turns];
    const font = { family: FONT, size: TEXT, color: getComputedStyle(row).color };
    for (const [at, { data, layout }] of plots.entries()) {
      const box = row.children[at];
      const size = { width: box.clientWidth, height: box.clientHeight };
      const look = {
        ...numbered(layout, size),
        ...size,
        font,
        paper_bgcolor: "transparent",
        plot_bgcolor: "transparent",
      };
      const markup = size.width ? await plotter(data, look) : "";
      if (turn !== turns) return;
      // Plotly has escaped every text in it.
      box.innerHTML = markup;
      set(box, { "data-drawn": true });
    }
  };
  const sizes = new ResizeObserver(draw);
  sizes.observe(row);
  return () => {
    turns++;
    sizes.disconnect();
  };
}

/**
 * A layout with numbers on the axes that have a range and no ticks of their own.
 * @param {Record<string, any>} layout
 * @param {{width: number, height: number}} size
 */
function numbered(layout, { width, height }) {
  const rooms = {
    xaxis: { length: Math.max(width - BESIDE, 60), size: TEXT, spare: [40, layout.margin.r] },
    yaxis: { length: Math.max(height - BELOW, 60), size: TEXT },
  };
  const axes = Object.entries(rooms)
    .filter(([key]) => layout[key]?.range && !layout[key].tickvals)
    .map(([key, room]) => [
      key,
      { ...layout[key], ...numberTicks(layout[key].range, room, layout.separators[0], layout[key].unit) },
    ]);
  return { ...layout, ...Object.fromEntries(axes) };
}

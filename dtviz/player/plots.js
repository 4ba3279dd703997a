// Plots that do not step, as dtviz/story/plots.py describes them.

import { el, set } from "./dom.js";
import { FONT } from "./text.js";

/**
 * Plots that are there already are changed in place, so a slider does not make them blink.
 * @param {HTMLElement} parent
 * @param {{label: string, data: object[], layout: object}[]} plots
 * @param {Promise<Host["Plotly"]>} ready
 * @returns {() => void} Stops following the page's width.
 */
export function drawPlots(parent, plots, ready) {
  const row = parent.querySelector(".dtviz-figures") ?? parent.appendChild(el("div", "figures"));
  while (row.children.length < plots.length) row.append(el("div", "figure", { role: "img" }, el("div")));
  const draw = async () => {
    const Plotly = await ready;
    const font = { family: FONT, size: 14, color: getComputedStyle(row).color };
    for (const [at, { label, data, layout }] of plots.entries()) {
      const box = row.children[at];
      const size = { width: box.clientWidth, height: box.clientHeight };
      const look = { ...layout, ...size, font, paper_bgcolor: "transparent", plot_bgcolor: "transparent" };
      if (size.width) await Plotly?.react(box.children[0], data, look, { staticPlot: true, typesetMath: false });
      set(box, { "aria-label": label, "data-drawn": true });
    }
  };
  const sizes = new ResizeObserver(draw);
  sizes.observe(row);
  return () => sizes.disconnect();
}

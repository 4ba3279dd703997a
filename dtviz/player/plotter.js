// plotly.js, in a hidden frame that draws figures to SVG. Browsers give a sandboxed frame a process of its own, so
// neither loading those megabytes nor drawing a curve holds up a key.

import { el } from "./dom.js";

/** Runs in the frame. Its first message brings plotly.js and the port for all the others. */
function serve() {
  window.onmessage = async ({ data: script, ports: [port] }) => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: await script.text() }));
    const { Plotly } = /** @type {any} */ (window);
    port.onmessage = async ({ data: { id, traces, layout } }) => {
      const place = document.body.appendChild(document.createElement("div"));
      try {
        await Plotly.newPlot(place, traces, layout, { staticPlot: true, typesetMath: false });
        const layers = [...place.querySelectorAll(".main-svg")];
        port.postMessage({ id, markup: layers.map((layer) => layer.outerHTML).join("") });
      } catch (error) {
        port.postMessage({ id, error: String(error) });
      }
      Plotly.purge(place);
      place.remove();
    };
    port.postMessage({ id: 0 });
  };
}

/**
 * @param {Promise<Blob>} script plotly.js.
 * @returns {Promise<Plotter>}
 */
export async function startPlotter(script) {
  const frame = el("iframe", "", {
    sandbox: "allow-scripts",
    srcdoc: `<!DOCTYPE html><body><script>(${serve})()</script>`,
    "aria-hidden": "true",
    tabindex: -1,
    style: "position: fixed; width: 0; height: 0; border: 0; visibility: hidden",
  });
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  const { port1: port, port2 } = new MessageChannel();
  /** @type {Map<number, (reply: {markup: string, error?: string}) => void>} */
  const waiting = new Map();
  let asked = 0;
  port.onmessage = ({ data }) => {
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  };
  const reply = (/** @type {number} */ id) => new Promise((resolve) => waiting.set(id, resolve));
  frame.contentWindow?.postMessage(await script, "*", [port2]);
  await reply(0);
  return async (traces, layout) => {
    port.postMessage({ id: ++asked, traces, layout });
    const { markup, error } = await reply(asked);
    if (error) throw new Error(error);
    return markup;
  };
}

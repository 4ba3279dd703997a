// The player in a file of its own, or in a notebook: the storyboards and plotly.js are in the page.

import { button } from "./dom.js";
import { mount } from "./index.js";
import { unpack } from "./packed.js";
import { startPlotter } from "./plotter.js";

const contents = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

const starting = startPlotter(unpack(contents("plotly")).blob());
/** @type {Plotter | undefined} */
let plotter;

/** @type {Parcel[]} */
const parcels = JSON.parse(contents("boards"));
const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {import("./index.js").Player | null} */
let player = null;

/** @param {Parcel} parcel */
async function open(parcel) {
  const tab = (/** @type {Parcel} */ other) =>
    button("button", { "aria-pressed": String(other === parcel) }, () => open(other), other.title);
  const host = {
    plotter,
    dark: dark.matches,
    start: parcel.start,
    moved: (/** @type {Params} */ place) => (parcel.start = place),
    buttons: parcels.filter((other) => !other.member || other === parcel).map(tab),
    open: (/** @type {number} */ number) => open(parcels.find(({ member }) => member === number) ?? parcel),
  };
  player = await mount(/** @type {HTMLElement} */ (document.querySelector("main")), parcel.board, host, player);
  plotter ??= await starting;
  player.context.host.plotter = plotter;
  player.redraw();
}

dark.addEventListener("change", () => player?.setDark(dark.matches));
// A frame of the growth if one was asked for; otherwise the pruned tree, if it is pruned.
const asked = (/** @type {Parcel} */ { start = {} }) => start.node || start.phase || start.step || Number(start.alpha);
open(parcels.find(asked) ?? parcels[0]);

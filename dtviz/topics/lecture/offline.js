// A lecture in a file of its own.

import { showPage } from "./site.js";

const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
showPage(main, JSON.parse(document.getElementById("boards")?.textContent ?? ""), place);
addEventListener("hashchange", () => location.reload());

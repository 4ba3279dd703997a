// A sentence that shows over a player for a moment, or until it is clicked.

import { el } from "../../player/dom.js";

const MILLISECONDS = 4000;

/**
 * @param {HTMLElement} root
 * @param {string} text
 */
export function toast(root, text) {
  root.querySelector(":scope > .dtviz-toast")?.remove();
  const note = root.appendChild(el("p", "toast", { role: "status" }));
  note.textContent = text;
  note.addEventListener("click", () => note.remove());
  setTimeout(() => note.remove(), MILLISECONDS);
}

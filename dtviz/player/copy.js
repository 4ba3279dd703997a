// A button that copies a text. The clipboard's own interface is missing over plain http, which a classroom uses.

import { button, el } from "./dom.js";

/** @param {{parentElement: HTMLElement, data: {text: string, label: string, done: string}}} component */
export function copyButton({ parentElement, data }) {
  const copy = () => {
    const source = parentElement.appendChild(
      el("textarea", "", { readonly: true, style: "position: fixed; opacity: 0" }, data.text),
    );
    source.select();
    if (document.execCommand("copy")) control.textContent = data.done;
    source.remove();
    control.focus();
  };
  const control = button("copy", { "aria-live": "polite" }, copy, data.label);
  // Streamlit calls this again for a new text, and leaves the old button.
  parentElement.querySelector(".dtviz-copy")?.remove();
  parentElement.append(control);
  return () => control.remove();
}

// Saving one panel as a PNG. The browser draws a copy of it, with the player's styles, inside an SVG image.

import { el, svg } from "../dom.js";

const SHARPNESS = 2;

/**
 * @param {HTMLElement} root The player.
 * @param {Element} panel
 */
export async function savePanel(root, panel) {
  const { width, height } = panel.getBoundingClientRect();
  const copy = /** @type {HTMLElement} */ (panel.cloneNode(true));
  for (const control of copy.querySelectorAll(".dtviz-handles, .dtviz-tools > button"))
    control.setAttribute("style", "visibility: hidden");
  copy.style.cssText = `flex: none; width: ${width}px; height: ${height}px; min-height: 0; max-height: none`;
  const frame = /** @type {HTMLElement} */ (root.cloneNode());
  frame.style.cssText += `; position: static; min-height: 0; padding: 0; font-size: ${getComputedStyle(root).fontSize}`;
  // Its styles depend on what it stands in, so those come along, no larger than itself.
  let inner = copy;
  for (let outer = panel.parentElement; outer && outer !== root; outer = outer.parentElement) {
    const shell = /** @type {HTMLElement} */ (outer.cloneNode());
    shell.style.cssText = `display: block !important; width: ${width}px; max-width: none`;
    shell.append(inner);
    inner = shell;
  }
  frame.append(el("style", "", styles(), ...(await fonts())), inner);
  const drawing = svg("svg", "", { width, height }, svg("foreignObject", "", { width, height }, frame));

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  const canvas = el("canvas", "", { width: width * SHARPNESS, height: height * SHARPNESS });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  el("a", "", { href: canvas.toDataURL(), download: `${panel.getAttribute("data-panel")}.png` }).click();
}

/** An image may load nothing, so the fonts go into it whole. */
function fonts() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const own = rules.filter((rule) => rule instanceof CSSFontFaceRule && /Inter|STIX/.test(rule.style.fontFamily));
  return Promise.all(
    own.map(async ({ cssText, parentStyleSheet }) => {
      const address = cssText.match(/url\("(?!data:)(.+?)"\)/)?.[1];
      if (!address) return cssText;
      const response = await fetch(new URL(address, parentStyleSheet?.href ?? location.href));
      const reader = new FileReader();
      reader.readAsDataURL(await response.blob());
      await new Promise((onload) => Object.assign(reader, { onload }));
      return cssText.replace(address, String(reader.result));
    }),
  );
}

/** The rules as they apply now. Inside an image, a rule or a length that depends on the window would go by the image. */
function styles() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const applying = rules.flatMap((rule) => {
    if (!(rule instanceof CSSMediaRule)) return [rule];
    return matchMedia(rule.conditionText).matches ? [...rule.cssRules] : [];
  });
  const own = applying.flatMap(({ cssText }) => (/dtviz|data-panel/.test(cssText) ? [cssText] : [])).join("\n");
  return own.replace(
    /(\d*\.?\d+)d?v([hw])\b/g,
    (_, percent, axis) => `${(percent * (axis === "h" ? innerHeight : innerWidth)) / 100}px`,
  );
}

// The texts inside an element that are clipped, lie on one another, or are written in under 12 pixels.
(selector) => {
  const root = document.querySelector(selector);
  const [faults, texts] = [new Set(), []];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
    const words = node.data.trim().slice(0, 40);
    const seen = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true, contentVisibilityAuto: true });
    if (!words || !seen || parent.closest("title, option, style")) continue;
    // A formula is judged by its main line: powers and indices are smaller by design.
    const formula = parent.closest("math");
    const { a = 1, b = 0 } = parent.getScreenCTM?.() ?? {};
    const size = parseFloat(getComputedStyle(formula ?? parent).fontSize) * Math.hypot(a, b);
    if (size < 11.95) faults.add(`${size.toFixed(1)} px: ${words}`);
    const range = document.createRange();
    range.selectNode(node);
    for (const line of formula ? [parent.getBoundingClientRect()] : range.getClientRects()) {
      // A line's box is taller than its letters.
      const air = formula || line.height > 2 * size ? 0 : 0.2 * line.height;
      const box = { left: line.left, right: line.right, top: line.top + air, bottom: line.bottom - air };
      let layer = root;
      for (let outer = parent; outer !== document.body; outer = outer.parentElement) {
        const { overflowX, position } = getComputedStyle(outer);
        if (layer === root && position === "sticky") layer = outer;
        if (overflowX === "visible" || outer.closest("math") || outer.matches("text, tspan, g")) continue;
        const edge = outer.getBoundingClientRect();
        const out = Math.max(edge.left - box.left, box.right - edge.right, edge.top - box.top, box.bottom - edge.bottom);
        if (out > 1 && overflowX !== "auto" && box.left < box.right && box.top < box.bottom) faults.add(`clipped: ${words}`);
        for (const side of ["left", "top"]) box[side] = Math.max(box[side], edge[side]);
        for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], edge[side]);
      }
      if (box.left >= box.right || box.top >= box.bottom) continue;
      const card = (parent.closest(".dtviz-panel, button") ?? document.documentElement).getBoundingClientRect();
      if (box.left < Math.max(0, card.left) - 1 || box.right > Math.min(innerWidth, card.right) + 1)
        faults.add(`sticks out: ${words}`);
      texts.push({ box, words, layer, owner: formula ?? node });
    }
  }
  for (const [at, one] of texts.entries())
    for (const other of texts.slice(0, at)) {
      const shared = (low, high) => Math.min(one.box[high], other.box[high]) - Math.max(one.box[low], other.box[low]);
      const apart = one.owner === other.owner || one.layer !== other.layer;
      if (!apart && shared("left", "right") > 1 && shared("top", "bottom") > 1)
        faults.add(`overlap: ${one.words} | ${other.words}`);
    }
  return [...faults];
};

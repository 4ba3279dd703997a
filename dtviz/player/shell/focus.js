// The focus passes from one player to the next, for the elements that have a name in `data-keeps-focus`.

/**
 * Note where the focus is in a player that is about to go.
 * An element with a focused box in it gets a `resume` event in the new player, whose `detail` is the old box.
 * @param {HTMLElement | null} old
 * @returns {(root: HTMLElement) => void} Puts the focus in the same place of another player.
 */
export function takeFocus(old) {
  const focused = old?.querySelector(":focus");
  const holder = focused?.closest("[data-keeps-focus]");
  if (!focused || !holder) return () => {};
  const before = holder.getBoundingClientRect();
  focused.toggleAttribute("data-handed-on", true);
  return (root) => {
    const again = root.querySelector(`[data-keeps-focus="${holder.getAttribute("data-keeps-focus")}"]`);
    if (!(again instanceof HTMLElement || again instanceof SVGElement)) return;
    again.focus({ preventScroll: true });
    if (focused !== holder) again.dispatchEvent(new CustomEvent("resume", { bubbles: true, detail: focused }));
    // A cell stays under the pointer.
    if (again.matches("td"))
      requestAnimationFrame(() => {
        const now = again.getBoundingClientRect();
        again.closest(".dtviz-scroller")?.scrollBy(now.left - before.left, now.top - before.top);
        again.scrollIntoView({ block: "nearest" });
      });
  };
}

// How the viewer has arranged the player. It outlasts any one storyboard, and a switch of page.

export const arranged = {
  presenting: false,
  speed: 1,
  /** Whether the working shows each step. */
  working: false,
  /** Whether the algorithm is shown as Python, not as pseudocode. */
  python: false,
  /** The hidden panels, each as its scene and its number. @type {Set<string>} */
  hidden: new Set(),
  /** The panel that is held on top of each scene's deck, by its `data-panel`. @type {Map<string, string>} */
  decks: new Map(),
};

// How the viewer has arranged the player. It outlasts any one storyboard, and a switch of page.

export const arranged = {
  presenting: false,
  speed: 1,
  /** Whether the working shows each step. */
  working: false,
  /** The hidden panels, each as its scene and its number. @type {Set<string>} */
  hidden: new Set(),
  /** The panel on top of each scene's deck. @type {Map<string, number>} */
  decks: new Map(),
};

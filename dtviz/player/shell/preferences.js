// The viewer's preferences for the player. They outlast any one storyboard, and a switch of page.

export const preferences = {
  presenting: false,
  speed: 1,
  /** What was chosen for each scene's `Display`. @type {Map<string, Map<string, string | boolean>>} */
  displays: new Map(),
  /** The panel that is pinned in each scene's tab group, by its `data-panel`. @type {Map<string, string>} */
  pinnedTabs: new Map(),
};

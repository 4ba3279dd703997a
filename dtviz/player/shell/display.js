// How the viewer has set a scene's panels. A link's `display` lists that, as in "steps axes.2.0 large.tree0".

import { preferences } from "./preferences.js";

/** These mean nothing for another table, so only a place holds them. */
const OF_TABLE = ["axes", "data", "markers", "test"];

export class Display {
  /**
   * A place that says nothing of it gets what the viewer last chose in this scene.
   * @param {string} scene
   * @param {Host} host
   */
  constructor(scene, { start, still }) {
    this.chosen = (!still && preferences.displays.get(scene)) || new Map();
    if (!still) preferences.displays.set(scene, this.chosen);
    const words = start?.display?.split(" ").map((word) => word.split(/\.(.*)/));
    /** @type {Map<string, string | boolean>} */
    this.values = new Map(words?.map(([key, value]) => [key, value ?? true]) ?? this.chosen);
  }

  /** @param {string} key */
  has(key) {
    return Boolean(this.values.get(key));
  }

  /** @param {string} key */
  get(key) {
    return String(this.values.get(key) || "");
  }

  /**
   * @param {string} key
   * @param {string | boolean} value
   */
  set(key, value) {
    this.values.set(key, value);
    if (!OF_TABLE.includes(key)) this.chosen.set(key, value);
  }

  toString() {
    const on = [...this.values].filter(([key, value]) => key && value);
    return on.map(([key, value]) => (value === true ? key : `${key}.${value}`)).join(" ");
  }
}

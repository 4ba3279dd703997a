// A stop as a player needs it: its storyboard, its first and last frame, and its question.

import { workbench } from "../../player/edit/editor.js";
import { preferences } from "../../player/shell/preferences.js";

export const keyOf = (/** @type {Stop} */ { link, until = "" }) => `${link}\n${until}`;

/**
 * A stop with no storyboard gets a card, which has the parts of its page or says what is wrong.
 * @param {Deck} deck
 * @param {Sight} sight
 * @param {boolean} live Whether there is a server to work out changes.
 * @param {boolean} [detour] Whether the teacher has made one. Otherwise, the stop starts as it was written.
 * @returns {Board}
 */
export function boardOf({ parcels, words, language, decimal }, { name, parts, problem }, live, detour = false) {
  if (!detour) {
    preferences.pinnedTabs.clear();
    preferences.displays.clear();
    workbench.original = "";
  }
  if (!parcels[name]) {
    const frames = [{ headline: problem && words.broken, accent: "", detail: problem, remarks: [] }];
    const card = { topic: "lecture", scene: "card", target: "", rows: { columns: [] }, frames, parts };
    return /** @type {any} */ ({ ...card, words, language, decimal });
  }
  const { board, page } = parcels[name];
  const { edit, tabs, holdOut } = (live && page) || {};
  const untouched = edit && { ...edit, sentence: "", changed: [], undo: false, reset: false };
  return { ...board, page: { series: "", tree: "", onward: null, tabs, holdOut, edit: detour ? edit : untouched } };
}

/**
 * The frames that a stop runs through, and the key of a sentence if they are not what it asks for.
 * @param {import("../../player/index.js").Player} player
 * @param {Sight} sight
 */
export function spanOf({ scene, last: final }, { start, end }) {
  const until = end && scene.find(end);
  // Finding a place also picks its rival and its threshold, so the start comes last.
  const found = scene.find(start);
  const first = Math.min(Math.max(found, 0), final);
  const fits = until !== null && first <= until && until <= final;
  const fault = found < 0 && start.frame ? "no_place" : end && !fits ? "no_end" : "";
  return { first, last: fits ? until : (scene.screenEnd?.(first) ?? first), fault };
}

/**
 * @param {Scene} scene
 * @param {Stop} stop
 * @param {number} frame
 * @returns {[Question | null, string]} The question, and its kind.
 */
export function questionOf({ questions }, { ask, question, options = [], answer = [] }, frame) {
  if (question) {
    const isRight = answer.length ? (/** @type {string} */ at) => answer.includes(options[Number(at)]) : null;
    return [
      { prompt: question, input: "pick", options, isRight, key: answer.join(", "), frames: [frame, frame] },
      "own",
    ];
  }
  const found = questions?.[ask || "lesson"]?.(frame) ?? null;
  return [ask || found?.frames[0] === frame ? found : null, ask || "lesson"];
}

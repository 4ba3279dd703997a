// What every page of the app gains: "Add to my lecture", and in a player, questions for the room.

import { button, el, icon, set } from "../../player/dom.js";
import { onPage } from "../../player/stored.js";
import { translator } from "../../player/text.js";
import { changeLecture, keptLecture, MAX_STOPS } from "./kept.js";
import { Poll } from "./poll.js";
import { toast } from "./toast.js";

const asQuery = (/** @type {Params} */ place) =>
  String(new URLSearchParams(Object.entries(place).filter(([, text]) => text)));

/** Adds a stop from the player that is on screen now. */
let addNow = () => {};

/**
 * A text that was just typed brings a new link and a new player, and the stop is theirs. One that changes nothing
 * brings neither, so the wait ends with the next press, before that can lead to another view.
 */
async function addWhenShown() {
  let [pressed, wake] = [false, () => {}];
  const press = () => {
    pressed = true;
    wake();
  };
  addEventListener("pointerdown", press, { capture: true, once: true });
  while (!onPage.bookmark || (!pressed && Date.now() < onPage.staleUntil))
    await new Promise((later) => {
      wake = () => later(null);
      setTimeout(wake, 30);
    });
  await onPage.mounted;
  addNow();
}

/**
 * The new stop's number, and the key of a sentence if it was not added, or not kept.
 * @param {Stop} stop
 */
function append(stop) {
  const number = keptLecture().stop.length + 1;
  if (number > MAX_STOPS) return { number, fault: "full" };
  return { number, fault: changeLecture((lecture) => lecture.stop.push(stop)) ? "" : "not_kept" };
}

/**
 * A Streamlit component: the button for a page that has no player.
 * @param {{parentElement: HTMLElement, data: {words: Params, pending: boolean}}} component
 */
export function render({ parentElement, data }) {
  const [translate, label] = [translator(data), data.words.add];
  let own = /** @type {HTMLElement | null} */ (parentElement.querySelector(".dtviz-page-stop"));
  if (own?.ariaLabel !== label) {
    own?.remove();
    own = button("saved-button page-stop", { "aria-label": label }, addWhenShown, icon("plus"), el("span", "", label));
    parentElement.append(own);
  }
  addNow = () => {
    if (!own.isConnected) return;
    const { number, fault } = append({ link: onPage.bookmark });
    toast(parentElement, translate(fault || (data.pending ? "added_without" : "added_last"), { number }));
  };
}

/**
 * @param {import("../../player/index.js").Player} player
 * @param {{words: Params, room: boolean}} data
 * @returns {Guide}
 */
export function guide(player, { words, room }) {
  const translate = translator({ words });
  const poll = new Poll(player, translate, room);
  /** The stop that was last added from this player. @type {{link: string, frame: number, number: number} | null} */
  let added = null;
  let resumed = false;

  function add() {
    // The visitor went to a page with no player while the press waited.
    if (!player.root.isConnected) return;
    const [path, query] = onPage.bookmark.split("?");
    let [frame, place] = poll.asked ? [poll.from, poll.place] : [player.frame, player.place()];
    // The lesson's stop asks its question by starting on it.
    if (poll.asked && poll.kind === "lesson") {
      [frame] = poll.asked.question.frames;
      place = player.place(frame);
    }
    const link = `${path}?${asQuery({ ...Object.fromEntries(new URLSearchParams(query)), ...place })}`;
    const { number, fault } = append({ link, ask: poll.asked && poll.kind !== "lesson" ? poll.kind : undefined });
    if (fault === "full") return toast(player.root, translate(fault));
    added = { link, frame, number };
    runOn.textContent = translate("run_on", { number });
    runOn.hidden = true;
    const said = frame < player.last ? "added" : "added_last";
    toast(player.root, translate(fault || said, { number }));
  }

  function extend() {
    const { link = "", number = 0 } = added ?? {};
    const [end, stops] = [player.scene.place(player.frame), keptLecture().stop];
    // Another tab may have moved the stop, or removed it.
    const at = stops[number - 1]?.link === link ? number - 1 : stops.findLastIndex((stop) => stop.link === link);
    const ends = { link: atPace(link, end.pace), until: untilOf(end) };
    const said = at < 0 ? "gone" : changeLecture(({ stop }) => Object.assign(stop[at], ends)) ? "ran_on" : "not_kept";
    toast(player.root, translate(said, { number: at + 1 }));
    added = null;
    player.redraw();
  }

  addNow = add;
  const label = translate("add");
  const attributes = { "aria-label": label, title: `${label} (L)`, "aria-keyshortcuts": "L" };
  const adding = button(
    "button add-stop",
    attributes,
    addWhenShown,
    icon("plus"),
    el("span", "button-text wide", label),
  );
  const runOn = button("button run-on", { hidden: true }, extend);
  return {
    buttons: [runOn, adding],
    menu: poll.menu,
    step: (by) => poll.step(by),
    holdsSteps: () => Boolean(poll.asked),
    caption: (frame, own) => poll.caption(frame, own),
    escape: () => poll.escape(),
    destroy: () => poll.destroy(),
    show(frame) {
      if (!resumed) poll.resume();
      resumed = true;
      const later = added && frame > added.frame && !poll.asked;
      if (later) player.root.querySelector(".dtviz-toast")?.remove();
      if (runOn.hidden !== !later) set(runOn, { hidden: !later });
      return poll.show(frame);
    },
  };
}

/**
 * The parameters that tell a frame from the others. The first of Prune's has none, and is never a later one.
 * @param {Params} place
 */
export function untilOf({ rival, threshold, guess, panel, ...frame }) {
  return asQuery(frame);
}

/**
 * A stop is played at one pace, which is the one that it was run on at.
 * @param {string} link
 * @param {string} [pace] None for a page that has only one.
 */
function atPace(link, pace) {
  const [path, query] = link.split("?");
  const start = Object.fromEntries(new URLSearchParams(query));
  if (pace === undefined || pace === (start.pace ?? "")) return link;
  return `${path}?${asQuery({ ...start, pace, step: "" })}`;
}

// The frames of a growth at one pace, and their names in links.

export const PHASES = ["look", "search", "split"];

export class Pace {
  /**
   * @param {GrowBoard} board
   * @param {boolean} detailed
   */
  constructor(board, detailed) {
    this.detailed = detailed;
    /** @type {GrowFrame[]} */
    this.frames = board.frames.flatMap((frame) =>
      detailed && frame.phase === "search" && frame.node !== null
        ? [frame, ...board.details[frame.node].frames]
        : frame,
    );
    /** The first and the last frame of each node. @type {Map<number | null, Range2>} */
    this.spans = new Map();
    for (const [frame, { node }] of this.frames.entries())
      this.spans.set(node, [this.spans.get(node)?.[0] ?? frame, frame]);
    this.segments = [...this.spans.values()].map(([first]) => first);
  }

  /** @param {number | null} id */
  span(id) {
    return /** @type {Range2} */ (this.spans.get(id));
  }

  /**
   * A frame's phase as links have it. The frames that the detailed pace adds are steps of the search, from 1.
   * @param {number} frame
   */
  name(frame) {
    const { node, phase } = this.frames[frame];
    const added = phase === "rival" || phase === "compare";
    return { phase: added ? "search" : phase, step: added ? frame - this.span(node)[0] - 1 : 0 };
  }

  /**
   * @param {number | null} id
   * @param {string} phase
   * @param {number} [step]
   */
  find(id, phase, step = 0) {
    const [first, last] = this.span(id);
    if (phase === "split" || phase === "pruned") return last;
    return phase === "search" && first < last ? Math.min(first + 1 + step, last - 1) : first;
  }
}

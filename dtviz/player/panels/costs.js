// Cost + alpha × leaves for the trees on the path. The lowest total is the tree that this alpha keeps.

import { print } from "../text.js";
import { RankingPanel } from "./ranking.js";

const NEIGHBOURS = 30;

export class CostPanel extends RankingPanel {
  /** @param {Context<PruneBoard>} context */
  constructor(context) {
    super(context, "costs");
    this.frames = context.board.frames;
  }

  /**
   * @param {number} frame
   * @param {number} alpha
   */
  showTotals(frame, alpha) {
    const { board, say, go } = this.context;
    const short = (/** @type {number} */ value) => print(board, value < 1e-300 ? 0 : Number(value.toPrecision(4)));
    const first = Math.max(0, frame - NEIGHBOURS);
    const entries = this.frames.slice(first, frame + NEIGHBOURS).map(({ cost, leaves }, at) => ({
      label: `${short(cost)} + α × ${leaves}`,
      value: short(cost + alpha * leaves),
      current: first + at === frame,
      choose: () => go(first + at),
    }));
    this.show(say("costs"), entries);
  }
}

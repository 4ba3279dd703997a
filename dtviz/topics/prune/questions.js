// What the room can be asked at an alpha: which branch is pruned next.

import { el, fill, svg } from "../../player/dom.js";
import { print } from "../../player/text.js";
import { TreeView } from "../../player/tree/view.js";
import { prunedLook } from "./cuts.js";

const LETTERS = "ABCDEFGH";

/** A tree with a label over some of its nodes. */
class LabelledTree extends TreeView {
  /** Each node's text, and whether it is the right answer. @type {Map<number, [string, boolean]>} */
  labels = new Map();
  layer = this.drawing.element.appendChild(svg("g", "vote-labels"));

  /** @param {boolean} stepped */
  place(stepped) {
    super.place(stepped);
    const labels = this.spots.flatMap(({ node, x, y, height }) => {
      const [text, right] = this.labels.get(node.id) ?? [];
      if (!text) return [];
      const [width, top] = [16 + 9.5 * text.length, y + height / 2 + 1];
      const box = svg("rect", "", { x: x - width / 2, y: top, width, height: 24, rx: 12 });
      return svg("g", "", { "data-right": right }, box, svg("text", "", { x, y: top + 17.5 }, text));
    });
    fill(this.layer, ...labels);
  }
}

/**
 * The weakest few branches, in the tree's order.
 * @param {Context<PruneBoard>} context
 * @param {import("../../player/tree/model.js").TreeModel} model
 * @param {ReturnType<typeof import("./cuts.js").cutFrames>} cutAt
 * @param {number} frame
 * @returns {Question | null}
 */
export function branchQuestion(context, model, cutAt, frame) {
  const { board, translate } = context;
  const standing = standingBranches(board, cutAt, frame).slice(0, LETTERS.length);
  if (frame < board.firstDrawn || standing.length < 2) return null;
  const [{ alpha: least }] = standing;
  const branches = standing.toSorted((a, b) => a.id - b.id);
  const right = branches.map(
    ({ id, alpha }) => board.frames[frame + 1].cut.includes(id) || alpha <= least * (1 + 1e-9),
  );
  const options = branches.map(
    ({ label, leaves }, at) => `${LETTERS[at]}. ${translate("branch", { question: label, leaves })}`,
  );
  return {
    prompt: translate("which_branch"),
    input: "pick",
    options,
    isRight: (answer) => right[Number(answer)],
    key: [...LETTERS].filter((_, at) => right[at]).join(", "),
    notes: branches.map(({ alpha }) => translate("alpha_is", { alpha: print(board, Number(alpha.toPrecision(4))) })),
    frames: [frame, frame],
    picture() {
      const tree = new LabelledTree(context, model);
      tree.setTitle(translate(frame ? "tree" : "tree_full"));
      return {
        element: el("div", "stage", tree.element),
        show({ rounds, told }) {
          for (const [at, { id }] of branches.entries()) {
            const counts = rounds.slice(-2).map((votes) => votes[at] ?? 0);
            tree.labels.set(id, [LETTERS[at] + (counts.length ? `: ${counts.join(" → ")}` : ""), told && right[at]]);
          }
          const weakest = (/** @type {TreeNode} */ { id }) => Boolean(tree.labels.get(id)?.[1]);
          tree.show(frame, { focus: null, look: (node) => prunedLook(cutAt, node, frame, weakest(node)) });
        },
      };
    },
  };
}

/**
 * The branches that a frame's tree still has, the weakest first.
 * @param {PruneBoard} board
 * @param {ReturnType<typeof import("./cuts.js").cutFrames>} cutAt
 * @param {number} frame
 */
export function standingBranches({ branches, frames }, cutAt, frame) {
  const weakest = frames[frame + 1]?.cut ?? [];
  const standing = Object.entries(branches).flatMap(([key, { label, history }]) => {
    const [id, state] = [Number(key), history.findLast(([from]) => from <= frame)];
    return state && cutAt(id) > frame ? [{ id, label, leaves: state[1], alpha: state[2], text: state[3] }] : [];
  });
  return standing.sort((a, b) => Number(weakest.includes(b.id)) - Number(weakest.includes(a.id)) || a.alpha - b.alpha);
}

/** A split as the player sends it to Python. */
interface Move {
  feature: number;
  kind: string;
  groups: (number | null)[][];
}

interface OpenLeaf extends Decision {
  search: Search;
  /** For each rival. */
  moves: Move[];
  /** The names of each categorical rival's categories, in the order of its flattened groups. */
  names: string[][];
  /** They point to the first rival. */
  hints: string[];
  /** The move that each hint picks, if it names one. */
  hinted: (number | null)[];
}

interface BuildBoard extends Board {
  open: Record<number, OpenLeaf>;
  /** The node of the last move. */
  moved: number | null;
  scores: string;
  greedy: { tree: TreePicture; title: string; scores: string };
  /** The buttons that would do something now. */
  can: string[];
}

// What each scene's storyboard adds to `Board`.

interface ScoreLine {
  label: string;
  values: number[];
  texts: string[];
  /** The standard errors. */
  margins?: number[];
}

interface Chart {
  across: string;
  up: string;
  percent: boolean;
  /** Whether a score holds from its own x up to the next. */
  stepped?: boolean;
  x: number[];
  ticks: [number, string][];
  lines: Record<string, ScoreLine>;
  marks: { kind: string; at: number }[];
}

interface PruneFrame extends Frame {
  alpha: number;
  alphaText: string;
  /** A short alpha that prunes to this frame, for links. */
  typed: string;
  /** The nodes that became leaves on reaching this frame. */
  cut: number[];
  /** Cost + alpha × leaves, for the frames from `nearest` on. */
  totals: [string, string][];
  nearest: number;
  /** Of the next weakest link. */
  working: Working | null;
}

interface PruneBoard extends Board {
  frames: PruneFrame[];
  firstDrawn: number;
  tooBig: string;
  /** A branch's history is [from this frame on, its leaves, its alpha, that alpha as text]. */
  branches: Record<number, { label: string; history: [number, number, number, string][] }>;
  chart: Chart;
}

interface ReducedBoard extends Board {
  frames: (Frame & { node: number | null; cut?: boolean; sides: [string, number][] })[];
  chart: Chart;
}

interface EarlyBoard extends Board {
  frames: (Frame & { title: string; tree: TreePicture; lost: number[] })[];
  pruned: string;
  charts: Chart[];
}

interface PredictBoard extends Board {
  frames: (Frame & { node: number; feature: number | null; shares: string[] })[];
  cells: { feature: number; text: string }[];
  point: (number | null)[];
  /** Branches off the row's way that are not drawn, in a tree too big to draw whole. */
  folded: number[];
}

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

interface PairBoard extends Board {
  /** Each frame names two of `sides`, and the nodes to point out in each. */
  frames: (Frame & { sides: number[]; marked: number[][] })[];
  sides: { title: string; tree: TreePicture; footnote?: string; rows?: Rows }[];
}

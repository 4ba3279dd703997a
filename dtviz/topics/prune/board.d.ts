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
  lit: Lit;
}

interface PruneBoard extends Board {
  frames: PruneFrame[];
  firstDrawn: number;
  tooBig: string;
  /** A branch's history is [from this frame on, its leaves, its alpha, that alpha as text]. */
  branches: Record<number, { label: string; history: [number, number, number, string][] }>;
  chart: Chart;
  listing: Listing;
}

interface ReducedBoard extends Board {
  frames: (Frame & { node: number | null; cut: boolean; sides: [string, number][]; lit: Lit })[];
  chart: Chart | null;
  listing: Listing;
  /** What each node's call is given. */
  calls: Record<number, string>;
}

interface EarlyBoard extends Board {
  frames: (Frame & { title: string; tree: TreePicture; lost: number[]; limit: string; scores: string })[];
  pruned: string;
  /** Whether to offer a frame's limit for the study, and the example. */
  offers: boolean;
  scores: string;
  charts: Chart[];
}

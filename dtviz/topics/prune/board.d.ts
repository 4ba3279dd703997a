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
  highlight: CodeHighlight;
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
  frames: (Frame & { node: number | null; cut: boolean; sides: [string, number][]; highlight: CodeHighlight })[];
  chart: Chart | null;
  listing: Listing;
  /** What each node's call is given. */
  calls: Record<number, string>;
}

interface EarlyBoard extends Board {
  frames: (Frame & {
    title: string;
    tree: TreePicture;
    lost: number[];
    limit: string;
    values: number[];
    scores: string;
    pruned: string;
  })[];
  /** Whether to offer a frame's limit for the study, and the example. */
  offers: boolean;
  scores: string;
  charts: Chart[];
}

interface OwnFrame extends Frame {
  /** 0 for the board's own tree, then each of `pictures`. */
  picture: number;
  /** The branches on trial, the child that is raised, and the nodes that become leaves on reaching this frame. */
  focus: number[];
  marked: number | null;
  cut: number[];
  /** The trees on trial: a label, its errors, the length of their bar, and whether it wins. */
  sides: [string, string, number, boolean][];
  /** The line of the cp table, and a button's words with the cp that it takes for the study. */
  line: number | null;
  offer: [string, number] | null;
  subject: string;
  working: Working;
  highlight: CodeHighlight;
}

interface OwnBoard extends Board {
  frames: OwnFrame[];
  /** The tree after each raising, and the finished tree laid out afresh. */
  pictures: TreePicture[];
  sheet: { title: string; header: string[]; rows: string[][]; note: string } | null;
  listing: Listing;
}

interface ChiBoard extends Board {
  frames: (Frame & {
    node: number | null;
    cut: boolean;
    counts: { header: string[]; rows: string[][] } | null;
    working: Working;
  })[];
  /** The slider's stops, each with its text, and the one that this pruning is at. */
  levels: [number, string][];
  level: number;
}

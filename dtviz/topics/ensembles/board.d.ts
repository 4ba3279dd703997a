// The storyboard of an ensemble. Lists with a number for each row are kept once, in `series`, and named by position.

interface EnsembleAxis {
  unit?: Unit | null;
  name: string;
  categories: string[] | null;
  spread: number;
  extent: Range2;
  series: number;
}

interface Scatter {
  title: string;
  across: EnsembleAxis;
  up: EnsembleAxis;
  /** The cells between `edges`, row by row, as runs: how many cells, their class, and how sure that is, from 1 to 4; or 0 for no class. */
  regions?: number;
  /** The prediction between each two of the first `edges`. */
  line?: number;
  /** Where the line from each row ends. */
  stalks?: number;
  diagonal?: boolean;
  /** Each row's weight. A row of weight 0 was left out. */
  sizes?: number;
  rings?: number[];
}

interface EnsembleSheet {
  title: string;
  head: string[];
  rows: string[][];
  marked: number[];
}

interface EnsembleMember {
  title: string;
  /** Its top. `folded` are the nodes with more under them. */
  tree: TreePicture;
  folded: number[];
  /** Of its own target, if that is a number. */
  range: Range2 | null;
  /** From 1; or 0 for a tree that is no member, and so cannot be opened. */
  number: number;
}

interface EnsembleFrame extends Frame {
  /** Its `frame` in links. */
  name: string;
  chapter: number;
  plot: Scatter;
  /** What this frame adds to the table of rows: headings, each with a position in `texts`. */
  columns: [string, number][];
  marked: number[];
  member?: number;
  /** The member's leaf that the working is about. */
  leaf?: number;
  /** The member's splits that pruning has taken away so far. */
  cut?: number[];
  bars?: {
    title: string;
    entries: { label: string; value: string; share: number; aside: string; current: boolean }[];
    note: string;
  };
  sheet?: EnsembleSheet;
  /** A position in `charts`, and one on that chart. */
  chart?: Range2;
  working?: Working;
}

interface EnsembleBoard extends Board {
  frames: EnsembleFrame[];
  chapters: string[];
  members: EnsembleMember[];
  charts: [string, Chart][];
  series: (number | null)[][];
  texts: string[][];
  edges: number[][];
  table: EnsembleSheet;
  /** Under the plot, under the table, and under a plot that has regions. */
  notes: [string, string, string];
}

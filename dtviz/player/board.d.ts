// The storyboard that dtviz/story writes, and what the parts of the player ask of each other.

type Params = Record<string, string>;
type Range2 = [number, number];

/** What a bar shows: class counts, or lowest, lower quartile, mean, upper quartile and highest. */
interface Mixture {
  counts?: number[];
  spread?: number[];
}

/** A split's data with its cuts. Across, it has `slots` of equal width; other places run from 0 to 100. */
interface Sketch {
  slots: number;
  /** How many slots lie before each cut. */
  cuts: number[];
  /** A name for each slot, or else the lowest and the highest value. */
  names: string[];
  ends: string[];
  /** Each as its slot, its class, its bottom and its top. */
  bars: [number, number, number, number][];
  /** In regression: some of the rows, and the height of each branch's mean. */
  dots: Range2[];
  means: number[];
}

interface TreeNode extends Mixture {
  id: number;
  parent: number | null;
  children: number[];
  path: string;
  /** Where Graphviz put it. Neighbours are at least 1 apart. */
  x: number;
  depth: number;
  question: string;
  /** What holds on the left branch of two, for a node whose branches have no labels. */
  condition: string;
  size: string;
  sketch: Sketch | null;
  prediction: string;
  impurity: string;
  summary: string;
  answer: string;
  /** Its part of the root's weight. */
  share: number;
  colour: string;
  /** Its class's position. */
  predicts: number;
  split: { feature: number; threshold: number | null; groups: (number | null)[][] } | null;
}

interface TreePicture {
  nodes: TreeNode[];
}

/** How a column's numbers are written. `dates` is "date" or "time" if they are seconds, all multiples of `step`. */
interface Unit {
  before: string;
  after: string;
  dates: string;
  step: number;
}

interface Column {
  unit?: Unit | null;
  /** The width within which rows with equal values are scattered, so that they do not hide each other. */
  spread?: number;
  name: string;
  /** For a long name that starts as another does, its end. */
  label?: string;
  categories: string[] | null;
  values: (number | null)[] | null;
  /** The range to plot, if not that of the values. */
  extent?: Range2;
}

interface Rows {
  total: number;
  perNode: number;
  /** The first rows, this many, are a fair sample of every node, even if that is more than `perNode`. */
  fair: number;
  numbers: number[];
  names: string[] | null;
  /** The last node that holds each row whole. */
  ends: number[];
  weights: number[] | null;
  /** By node and row: how much is there of the rows that C4.5 has shared out. */
  parts: Record<number, Record<number, number>>;
  target: number[];
  range: Range2;
  columns: Column[];
  axes: number[];
  asTable: boolean;
}

/** A shape's position in `Board.shapes`, then a number for each of its `<mn>`. */
type Piece = [number, ...string[]];
type WorkingLine = [string, ...Piece[]];
interface Working {
  lines: WorkingLine[];
  details: WorkingLine[];
}

interface Frame {
  headline: string;
  accent: string;
  detail: string;
  remarks: { text: string; offers: string[] }[];
}

/** An algorithm, written one way. */
interface Code {
  lines: string[];
  /** The position of each line that a frame can name. */
  places: Record<string, number>;
  /** What pseudocode calls the function and the variables that it has. `LINE_VARIABLE` holds on that line alone. */
  names: Record<string, string> | null;
}

interface Listing {
  function: string;
  file: string;
  pseudocode: Code;
  python: Code;
}

/** Where an algorithm stands in one frame, and what its variables hold. */
interface CodeHighlight {
  lines: string[];
  values: Record<string, string>;
  note?: string;
}

interface Board {
  /** The scene's script is `topics/TOPIC/SCENE.js`. */
  topic: string;
  scene: string;
  language: string;
  decimal: string;
  /** What separates the thousands of a count. */
  group: string;
  /** The colours of a regression's lowest, middle and highest value. */
  ramp: string[];
  words: Record<string, string>;
  measure: string;
  /** What splits are ranked by: the gain, or the gain ratio. */
  rankedBy: string;
  /** How a threshold's left and right branch are written. */
  signs: [string, string];
  target: string;
  classes: ClassStyle[] | null;
  tree: TreePicture;
  rows: Rows;
  frames: Frame[];
  shapes: string[];
  /** Set by the app. */
  page?: {
    /** Storyboards of one series keep their frame when one replaces another. */
    series: string;
    /** Stands for this very tree, in any language. */
    tree: string;
    /** The words on the button that leads to the next page. */
    onward: string | null;
    /** Whether the frame is part of the study, so that Python is told where the player comes to rest. */
    reports?: boolean;
    /** Whether the address is for a table that is missing, and so must not get this player's frame. */
    standsIn?: boolean;
    /** How many of the app's own links were followed to this page. */
    followed?: number;
    /** The words on a button that holds rows out, if there is one. */
    holdOut?: string;
    /** The buttons that ask Python for something: "share" and "export". */
    actions?: string[];
    /** The way in which a clicker steps off this page's end and on to another: 1 or −1. */
    runsOn?: number;
    /** Modules of topics, each with the data for its `guide`. */
    tools?: Record<string, unknown>;
    /** There if the table's points can be moved. */
    edit?: Editing;
    /** The page's views, as [name, label, whether this is the one]. */
    tabs?: [string, string, boolean][];
  };
}

interface Editing {
  /** The same for every edit of one table. */
  original: string;
  /** The id of the last message about editing that Python has dealt with. */
  answered: string;
  /** What the last edit did to the tree, and the paths of the nodes that it changed. */
  sentence: string;
  changed: string[];
  undo: boolean;
  reset: boolean;
  /** Whether the table was drawn on an empty plane. It then has a brush for one class more. */
  drawn: boolean;
  newClass: ClassStyle | null;
}

/** dtviz/tables/points.py says what the parts are. */
interface Edit {
  row: number;
  cells?: [number, number | null][];
  add?: boolean;
  delete?: boolean;
  text?: string;
}

type ClassStyle = { name: string; colour: string; symbol: string; glyph: string };

/** A storyboard as the app or an offline file hands it over. */
interface Parcel {
  board: Board;
  page?: Board["page"];
  /** Where the player starts. */
  start?: Params;
  /** Its tab's name, in an offline file. */
  title?: string;
  /** Its number, if it is a member of an ensemble. It then has a tab only while it is open. */
  member?: number;
  /** Whether an offline file opens on it, since it was on screen. */
  opens?: boolean;
}

interface Curve {
  thresholds: number[];
  after: number[];
  gain: number[];
  /** What guessing each threshold earns, out of ten. */
  points: number[];
  best: number;
  /** The positions whose exact gain ties with that of `best`, which is among them. */
  tied: number[];
  missing: number[] | null;
  sizes: Range2[];
  impurities: Range2[];
  values: (number[] | number)[][];
  /** Where only the rows with a value count: their impurity, and the weight of all the node's rows. */
  known: Range2 | null;
  /** Where features are ranked by gain ratio. */
  ratios: number[] | null;
  /** For XGBoost: G on both sides of each threshold. */
  gradients: Range2[] | null;
  note: string;
}

interface Branch extends Mixture {
  answer: string;
  /** The cells that go down it. Those that no branch names go down the first. */
  members: (number | null)[];
  rows: number;
  impurity: string;
  mean: string;
}

interface Rival {
  feature: number;
  question: string;
  score: string;
  share: number;
  points: number;
  after: string;
  working: Working;
  /** Why it cannot win, whatever its score. */
  barred?: string;
  /** What to call the rows that have no value and so no branch, if there are any. */
  unanswered?: string;
  /** For guessing a split into two groups: some groupings with their points, and each category on its own. */
  groupings?: [string, number][];
  apart?: Branch[];
  /** A feature of 0s and 1s has both, and is shown by its branches. */
  curve?: Curve;
  branches?: Branch[];
}

interface Search {
  before: number;
  places: number;
  rule: Working;
  rivals: Rival[];
  taken: number | null;
  ruledOut: { feature: number; reason: string }[];
  rest: string;
}

interface Decision {
  rows: number;
  own: Working;
  search: Search | null;
  shares?: string[];
  checks?: [string, boolean][];
}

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
  unit?: Unit | null;
  x: number[];
  ticks: [number, string][];
  lines: Record<string, ScoreLine>;
  marks: { kind: string; at: number }[];
}

/** How a question is marked. Without options, a number is typed. */
interface Marking {
  options: string[];
  /** The first that holds the number, or the option's position, decides. */
  bands: { low: number; high: number; verdict: string; text: string }[];
  blank: string;
  unreadable: string;
  wrong: string;
  /** Whether it asks for a threshold, so that `4-6` is a range. */
  threshold: boolean;
  /** Whether it asks how many, so that `1/5` is one of five. */
  count: boolean;
  /** The sentence that says which `{number}` was read. */
  read: string;
  decimal: string;
}

/** What the page, file or notebook around a player gives it. */
interface Host {
  dark: boolean;
  /** Where to start, as link parameters. */
  start?: Params;
  /** What Python holds for this page, which counts for more than where the player was left. */
  settings?: Params;
  /** Called after each step with that frame's link parameters. */
  moved?: (place: Params) => void;
  /** Reaches Python. Without it, whatever would change the tree is hidden. */
  send?: (message: object) => void;
  /** Opens a member of an ensemble, where there is no Python to ask. */
  open?: (member: number) => void;
  /** More buttons for the bar below the panels. */
  buttons?: HTMLElement[];
  guides?: ((player: import("./index.js").Player) => Guide)[];
  /** Whether a guide takes the steps on past this storyboard's ends. */
  steered?: boolean;
  /** Whether it is drawn only to be copied as a picture, and so takes no keys. */
  still?: boolean;
}

/** Stands between a player and its scene, as a lecture does. Where several answer, the first counts. */
interface Guide {
  buttons?: HTMLElement[];
  menu?: HTMLElement;
  /** Takes a step of 1 or −1 for itself, and returns whether it did. */
  step?: (by: number, clicked: boolean) => boolean;
  /** Whether it has steps of its own now, so that the first and the last frame are no ends. */
  holdsSteps?: () => boolean;
  caption?: (frame: number, own: Frame) => Frame | null;
  /** Called once the scene has shown the frame. */
  show?: (frame: number) => unknown;
  /** Takes Esc for itself, and returns whether it did. */
  escape?: () => boolean;
  destroy?: () => void;
}

/** A question for the room. An answer is an option's position as text, or what was typed. */
interface Question {
  prompt: string;
  input: "pick" | "slide" | "type";
  options: string[];
  /** Null if it asks for an opinion. */
  isRight: ((answer: string) => boolean) | null;
  /** The right answer in words, and what to write beside each option once that is told. */
  key: string;
  notes?: string[];
  /** Which of a frame's questions of this kind it is, if there can be several. */
  subject?: number | null;
  /** A typed answer as the number that it was read as, or "". */
  read?: (answer: string) => string;
  /** The frame on screen while it is asked, and once it is told. */
  frames: Range2;
  /** Stands in for the scene's stage, which would give the answer away. */
  picture?: () => { element: HTMLElement; show: (votes: Votes) => unknown };
}

interface Votes {
  /** How many gave each answer, in each round that may be seen. */
  rounds: Record<string, number>[];
  told: boolean;
}

/** What a scene and its panels can use. */
interface Context<B extends Board = Board> {
  board: B;
  host: Host;
  root: HTMLElement;
  translate: (key: string, values?: Record<string, string | number>) => string;
  go: (frame: number) => void;
  /** Show the current frame again, after a click or a resize changed what it should look like. */
  redraw: () => void;
  /** The scene has other `frames` now. Carry on from this one of them. */
  recount: (frame: number) => void;
  /** The current frame, as link parameters. */
  place: () => Params;
  display: import("./shell/display.js").Display;
  /** Call `redraw` whenever this element changes size. */
  watch: (element: Element) => void;
}

/** A plot that does not step. dtviz/story/plots.py says what the parts are. */
interface StillPlot {
  label: string;
  title: string;
  decimal: string;
  across: import("./panels/plot.js").ScatterAxis;
  up: import("./panels/plot.js").ScatterAxis;
  lines: { x: number[]; y: number[]; colour: string; width: number; dashes: string; name: string }[];
  dots: { x: (number | null)[]; y: (number | null)[]; colour: string; symbol: string; size: number }[];
  cells: number[][];
}

interface Scene {
  stage: HTMLElement;
  /** May return a promise; the frame counts as shown once it settles. */
  show: (frame: number) => unknown;
  /** A frame as link parameters, and back; -1 if they name no frame. */
  place: (frame: number) => Params;
  find: (place: Params) => number;
  /** Takes a lecture's step, if the frame has more to scroll to or a guess to mark, and says whether it did. */
  takeStep?: (by: number) => boolean;
  /** Stand in for the storyboard's. */
  frames?: Frame[];
  /** The text beside the timeline. */
  position?: (frame: number) => string;
  /** The first frame of each of the timeline's segments. */
  segments?: number[];
  /** Whether frames are there to be read, so that Space steps and nothing plays. */
  readerPaced?: boolean;
  /** Stands in for the timeline. */
  slider?: HTMLElement;
  /** Stand in for the step buttons and the timeline. */
  controls?: HTMLElement[];
  /** The frame that a move may reach, if the scene wants to stop it short. */
  gate?: (from: number, to: number) => number;
  /** Stands beside the headline. */
  aside?: HTMLElement;
  /** Buttons that wait under View. */
  menu?: HTMLElement;
  /** What the room can be asked at a frame, by kind. */
  questions?: Record<string, (frame: number, subject?: number | null) => Question | null>;
  /** The last frame of the screen that starts at a frame, where screens have several. */
  screenEnd?: (frame: number) => number;
  /** Says instead of the frame's own caption. */
  caption?: (frame: number) => Frame | null;
}

type NodeState = "hidden" | "waiting" | "active" | "split" | "leaf" | "pruned";
/** What a node's title shows. */
type NodeFace = "waiting" | "deciding" | "question" | "prediction";

/** How much of a search is shown: all of it, the gain of the split being tried, or only its sides. */
type Reveal = "all" | "gain" | "sides";

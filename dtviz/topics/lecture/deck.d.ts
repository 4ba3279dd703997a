// What dtviz/topics/lecture/deck.py writes, and the lecture as the browser keeps it.

interface Stop {
  link: string;
  until?: string;
  title?: string;
  text?: string;
  notes?: string;
  ask?: string;
  question?: string;
  options?: string[];
  answer?: string[];
}

interface Lecture {
  format: number;
  title: string;
  stop: Stop[];
}

type CardPart = { html: string } | { plots: StillPlot[] } | { module: string; function: string; data: unknown };

/** What a stop's link shows: one of the parcels, or else the parts of a page that has no player. */
interface Sight {
  name: string;
  start: Params;
  end: Params | null;
  parts: CardPart[];
  problem: string;
  warning: string;
  /** The stop's link on a later file of its table's name, or "". */
  later: string;
}

interface Deck {
  language: string;
  decimal: string;
  words: Params;
  /** Null if the browser has it. */
  lecture: Lecture | null;
  /** By a stop's link and its `until`, on two lines. */
  sights: Record<string, Sight>;
  parcels: Record<string, Parcel>;
}

interface CardBoard extends Board {
  parts: CardPart[];
}

interface LecturePage {
  deck: Deck;
  words: Params;
  /** The name of a served lecture, or "" for the browser's own. */
  name: string;
  problem: string;
  notesHidden: boolean;
  /** Whether phones can reach the server. */
  room: boolean;
  /** A name, and a lecture that is to replace the browser's. */
  opened: [string, string];
}

type Translate = Context["translate"];

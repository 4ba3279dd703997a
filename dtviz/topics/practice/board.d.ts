interface Card {
  /** Its kind, its level and its own name, with dots between. The browser keeps its answers under this. */
  id: string;
  /** Stands for its right answers. An attempt with another digest was at another exercise. */
  digest: string;
  title: string;
  intro: string;
  /** `given` and `solution` are HTML that Python has escaped. */
  given: string;
  questions: (Marking & { prompt: string; key: string })[];
  /** Whether each question waits until those before it are right. */
  stepwise: boolean;
  hint: string;
  solution: string;
  /** A link's words and its address. */
  link: [string, string] | null;
}

/** It counts its `cards`, or with none listed, every exercise whose id starts so. On a site it leads to `page`. */
interface ProgressCell {
  start: string;
  level: number;
  page?: string;
  cards?: { id: string; digest: string }[];
}

interface ExerciseSet {
  words: Record<string, string>;
  saved: Record<string, string>;
  progress: [string, ProgressCell[]][];
  levels: string[];
  /** When the worked solution opens: "tried", "solved", "always" or "never". */
  solution: string;
  cards: Card[];
}

/** What the browser keeps of one exercise. An option is kept by its position, or in older notes by its words. */
interface Attempt {
  digest?: string;
  answers: (string | number)[];
  /** The answers as they were last checked. */
  checked: (string | number | null)[];
  tried: boolean;
  solved: boolean;
}

interface Card {
  /** Its kind, its level and its own name, with dots between. The browser keeps its answers under this. */
  id: string;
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

interface ExerciseSet {
  words: Record<string, string>;
  kinds: [string, string][];
  levels: string[];
  /** When the worked solution opens: "tried", "solved", "always" or "never". */
  solution: string;
  cards: Card[];
}

/** What the browser keeps of one exercise. An option is kept by its words. */
interface Attempt {
  answers: string[];
  /** The answers as they were last checked. */
  checked: (string | null)[];
  tried: boolean;
  solved: boolean;
}

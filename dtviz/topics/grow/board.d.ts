interface GrowFrame extends Frame {
  node: number | null;
  phase: "look" | "search" | "split" | "leaf" | "end";
}

interface GrowBoard extends Board {
  frames: GrowFrame[];
  decisions: Record<number, Decision>;
  ending: { working: Working; facts: [string, string][]; importances: [number, string, number][] };
}

interface GrowFrame extends Frame {
  node: number | null;
  phase: "look" | "search" | "split" | "leaf" | "end" | "pruned";
}

interface GrowBoard extends Board {
  frames: GrowFrame[];
  decisions: Record<number, Decision>;
  /** By phase. `cut` are the nodes that pruning has made leaves. */
  endings: Record<
    string,
    { working: Working; facts: [string, string][]; importances: [number, string, number][]; cut: number[] }
  >;
}

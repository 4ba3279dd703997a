interface PairBoard extends Board {
  /** Each frame names two of `sides`, and the nodes to point out in each. */
  frames: (Frame & { sides: number[]; marked: number[][] })[];
  sides: { title: string; tree: TreePicture; footnote: string; rows: Rows | null }[];
}

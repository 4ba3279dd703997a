// Finding nodes, and the rows that belong to them.

export class TreeModel {
  /** @param {{tree: TreePicture, rows: Rows}} board */
  constructor({ tree, rows }) {
    this.nodes = tree.nodes;
    this.rows = rows;
    this.byId = new Map(tree.nodes.map((node) => [node.id, node]));
    /** Ids run in preorder, so a branch is every id from its top to this one. @type {Map<number, number>} */
    this.lastIds = new Map();
    for (const node of tree.nodes.toReversed()) {
      this.lastIds.set(node.id, this.lastIds.get(node.children.at(-1) ?? -1) ?? node.id);
    }
  }

  /** @param {number} id */
  node(id) {
    return /** @type {TreeNode} */ (this.byId.get(id));
  }

  /** @param {TreeNode} node */
  children(node) {
    return node.children.map((id) => this.node(id));
  }

  /**
   * Whether `id` is `top` or lies under it.
   * @param {number} top
   * @param {number} id
   */
  holds(top, id) {
    return top <= id && id <= (this.lastIds.get(top) ?? top);
  }

  /**
   * How much of a row is in a node: 1, 0, or a part if C4.5 has shared it out.
   * @param {number} id
   * @param {number} row
   */
  part(id, row) {
    return this.holds(id, this.rows.ends[row]) ? 1 : (this.rows.parts[id]?.[row] ?? 0);
  }

  /**
   * The positions, in the storyboard's rows, of a fair sample of a node's rows.
   * @param {number} id
   */
  rowsOf(id) {
    const { ends, perNode, fair } = this.rows;
    const [last, shared] = [this.lastIds.get(id) ?? id, this.rows.parts[id]];
    const found = [];
    for (let row = 0; row < ends.length && (found.length < perNode || row < fair); row++) {
      if ((id <= ends[row] && ends[row] <= last) || shared?.[row]) found.push(row);
    }
    return found;
  }
}

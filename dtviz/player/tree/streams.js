// The branches: streams as wide as their rows, with a band for each class. One path holds all the bands of a colour.

import { set, svg } from "../dom.js";
import { outline } from "../panels/markers.js";

/**
 * @typedef {object} Motion Where a node is drawn just now.
 * @property {number} x
 * @property {number} y
 * @property {number} flow How far its rows have come from its parent, from 0 to 1.
 *
 * @typedef {import("./arrange.js").Spot & {now: Motion, highlight: boolean}} Drawn
 */

const THINNEST = 1.4;
/** The layers, from the lowest. */
const KINDS = ["pouring", "ghost-streams", "streams", "bright-streams", "trail", "joints", "leaf-marks"];

export class Streams {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.layers = KINDS.map((kind) => ({
      element: svg("g", kind),
      /** By colour. @type {Map<string, {path: SVGPathElement, d: string}>} */
      paths: new Map(),
    }));
    this.element = svg("g", "", ...this.layers.map(({ element }) => element));
  }

  /**
   * @param {Drawn[]} spots In preorder.
   * @param {number} whole The width of all the rows.
   * @param {boolean} trail Whether a line runs down the highlighted streams.
   */
  draw(spots, whole, trail) {
    const [pour, ghosts, plain, bright, trails, joints, marks] = KINDS.map(() => new Map());
    /** @type {(layer: Map<string, string>, colour: string, d: string) => unknown} */
    const add = (layer, colour, d) => layer.set(colour, (layer.get(colour) ?? "") + d);
    /** Where the next stream leaves each node. @type {Map<object, number>} */
    const outlets = new Map();
    const radius = spots.length > 150 ? 3 : 5;
    for (const spot of spots) {
      const { node, now, ghost } = spot;
      const [parent, width] = [/** @type {Drawn | null} */ (spot.parent), node.share * whole];
      outlets.set(spot, now.x - width / 2);
      if (!spot.level && !ghost && now.flow === 1) {
        const centre = `M${now.x.toFixed(1)} ${now.y.toFixed(1)}`;
        const symbol = this.board.classes?.[node.predicts].symbol ?? "circle";
        if (spot.face === "prediction") add(marks, node.colour, centre + outline(symbol, radius));
        else if (spot.face !== "question") add(joints, "", centre + outline("circle", radius - 1));
        else if (width > 3) add(joints, "", `${centre}m${-width / 2} 0h${width}`);
      }
      // Into a lone root, the rows pour from above.
      if (spots.length === 1) {
        const pouring = new Course(now.x, now.x, [0, 0, now.y, now.y], width);
        for (const [colour, from, to] of this.bands(node)) add(pour, colour, pouring.band(from, to, 1));
      }
      if (!parent) continue;
      const outlet = outlets.get(parent) ?? 0;
      outlets.set(parent, outlet + width);
      const heights = [
        parent.now.y + parent.height / 2,
        parent.now.y + parent.drop,
        now.y - spot.rise,
        now.y - spot.height / 2,
      ];
      const course = new Course(outlet + width / 2, now.x, heights, width);
      if (ghost) add(ghosts, "", course.band(0, 1, 1));
      if (!now.flow) continue;
      if (trail && spot.highlight) add(trails, "", course.line());
      for (const [colour, from, to] of this.bands(node))
        add(spot.highlight ? bright : plain, colour, course.band(from, to, now.flow));
    }
    set(this.element, { "data-trail": trails.size > 0 });
    for (const [at, layer] of [pour, ghosts, plain, bright, trails, joints, marks].entries()) this.write(at, layer);
  }

  /**
   * Each band's colour, and the part of the stream that it takes.
   * @param {TreeNode} node
   * @returns {[string, number, number][]}
   */
  bands({ counts, colour }) {
    const { classes } = this.board;
    const total = counts?.reduce((sum, count) => sum + count);
    if (!counts || !classes || !total) return [[colour, 0, 1]];
    let before = 0;
    return counts.flatMap((count, at) => {
      before += count;
      return count ? [[classes[at].colour, (before - count) / total, before / total]] : [];
    });
  }

  /**
   * @param {number} at
   * @param {Map<string, string>} wanted
   */
  write(at, wanted) {
    const { element, paths } = this.layers[at];
    for (const colour of wanted.keys())
      if (!paths.has(colour))
        paths.set(colour, { path: element.appendChild(svg("path", "", { fill: colour || null })), d: "" });
    for (const [colour, drawn] of paths) {
      const d = wanted.get(colour) ?? "";
      if (d !== drawn.d) set(drawn.path, { d: d || null });
      drawn.d = d;
    }
  }
}

/** A stream runs straight out of one row of nodes, makes an S, and runs straight into the next. */
class Course {
  /**
   * @param {number} x0
   * @param {number} x1
   * @param {number[]} heights Where it starts, where its S starts and ends, and where it ends.
   * @param {number} width
   */
  constructor(x0, x1, [start, y0, y1, end], width) {
    this.ends = [x0, y0, x1, y1];
    this.leads = [y0 - start, end - y1].map((length) => Math.round(length * 10) / 10);
    this.width = Math.max(width, THINNEST);
    // Its banks bend at different heights, or it would be a hair where it runs level.
    const level = (x0 - x1) / (Math.abs(x1 - x0) + Math.abs(y1 - y0) || 1);
    this.depth = level * Math.min(1.4 * this.width, 0.75 * Math.abs(y1 - y0));
  }

  /**
   * The four points of the curve that lies a share of the way across, as far as the rows have come.
   * @param {number} share
   * @param {number} flow
   */
  bank(share, flow) {
    const [x0, y0, x1, y1] = this.ends;
    const [aside, bend] = [(share - 0.5) * this.width, (y0 + y1) / 2 + (share - 0.5) * this.depth];
    const xs = shortened([x0 + aside, x0 + aside, x1 + aside, x1 + aside], flow);
    const ys = shortened([y0, bend, bend, y1], flow);
    return xs.map((x, at) => `${Math.round(x * 10) / 10} ${Math.round(ys[at] * 10) / 10}`);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} flow
   */
  band(from, to, flow) {
    const [[a, b, c, d], [e, f, g, h]] = [this.bank(from, flow), this.bank(to, flow)];
    const [[lead, last], across] = [this.leads, ((to - from) * this.width).toFixed(1)];
    const [head, tail] = [lead ? `v${-lead}h-${across}` : "", last && flow === 1 ? `v${last}h${across}` : ""];
    return `M${a}C${b} ${c} ${d}${tail}L${h}C${g} ${f} ${e}${head}z`;
  }

  line() {
    const [a, b, c, d] = this.bank(0.5, 1);
    return `M${a}m0 ${-this.leads[0]}L${a}C${b} ${c} ${d}v${this.leads[1]}`;
  }
}

/**
 * The first part of a cubic Bézier curve, by de Casteljau's rule.
 * @param {number[]} points
 * @param {number} t
 */
function shortened(points, t) {
  if (t === 1) return points;
  const [a, b, c, d] = points;
  const mix = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * t;
  const [ab, bc, cd] = [mix(a, b), mix(b, c), mix(c, d)];
  return [a, ab, mix(ab, bc), mix(mix(ab, bc), mix(bc, cd))];
}

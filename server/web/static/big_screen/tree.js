// Where the boxes of a bracket go, in lines from its top, and how it is parted into pages.

/** @typedef {{height: number, parent: Box | null, children: Box[]}} Box */

const GAP = 0.4; // between boxes

/** @param {Box[]} boxes @param {Set<Box>} [shown] Or else all. @returns {number} */
function spanOf(boxes, shown) {
  return boxes
    .filter((box) => shown?.has(box) ?? true)
    .reduce((sum, box) => sum + Math.max(box.height + GAP, spanOf(box.children, shown)), 0);
}

/** @param {Box} box @returns {Box[]} */
const withDescendants = (box) => [box, ...box.children.flatMap(withDescendants)];
/** @param {Box | null} box @returns {Box[]} */
const withAncestors = (box) => (box ? [box, ...withAncestors(box.parent)] : []);

/** As few parts as keep branches whole. Each also has the boxes that its branches lead to.
 * @param {Box[]} roots @param {number} capacity */
export function partsOf(roots, capacity) {
  /** @param {Box} box @returns {Box[]} */
  const branches = (box) =>
    spanOf([box]) > capacity && box.children.length ? box.children.flatMap(branches) : [box];
  /** @type {Set<Box>[]} */
  const parts = [];
  for (const branch of roots.flatMap(branches)) {
    const boxes = [...withDescendants(branch), ...withAncestors(branch.parent)];
    const joined = new Set([...(parts.at(-1) ?? []), ...boxes]);
    if (parts.length && spanOf(roots, joined) <= capacity) parts[parts.length - 1] = joined;
    else parts.push(new Set(boxes));
  }
  return parts;
}

/** The middle of each box, which is level with the middle of those that lead to it.
 * @param {Box[]} roots @param {Set<Box>} shown */
export function arrange(roots, shown) {
  /** @type {Map<Box, number>} */
  const middles = new Map();
  /** @param {Box[]} boxes @param {number} top */
  const put = (boxes, top) => {
    for (const box of boxes.filter((one) => shown.has(one))) {
      const [span, half] = [spanOf([box], shown), (box.height + GAP) / 2];
      put(box.children, top + (span - spanOf(box.children, shown)) / 2);
      const led = box.children.flatMap((child) => middles.get(child) ?? []);
      const wanted = led.length ? (led[0] + led[led.length - 1]) / 2 : top + span / 2;
      middles.set(box, Math.min(Math.max(wanted, top + half), top + span - half));
      top += span;
    }
  };
  put(roots, 0);
  return { middles, height: spanOf(roots, shown) };
}

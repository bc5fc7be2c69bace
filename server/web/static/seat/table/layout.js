// Where the cards lie, for a phone held either way and for a computer.

import { COLUMNS, cardOf, isColumn, UP } from "../game/cards.js";

/** @import { Card } from "../game/cards.js" */
/** @import { Position } from "../game/rules.js" */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {"upright" | "sideways" | "roomy"} Arrangement */
/** @typedef {number} Spot A column or a cell, as a place is; or `UP` plus a foundation's suit. */

/** @typedef {object} Layout
 * @property {number} width Of a card, as are the next two.
 * @property {number} height
 * @property {number} index The size of the type of its rank.
 * @property {Map<Spot, Box>} slots Where the first card of each lies.
 * @property {Map<Spot, Box>} zones All that counts as each: a column reaches to the bottom.
 * @property {Map<Card, Box & {index: number}>} cards The part of each that shows. */

export const FOUNDATIONS = [3, 2, 0, 1].map((suit) => UP + suit); // in the window's order
const TALLNESS = 1.4;
const INDEX_SHARE = 0.93; // of a covered card's strip, which leaves room for the tail of a Q
const LOW_SCREEN = 520;
const KEY_LABEL = 20;
const COLUMN_NUMBER = 12;

/** @param {number} width @param {number} height @returns {Arrangement} */
export function arrangementFor(width, height) {
  if (height >= width) return "upright";
  return height < LOW_SCREEN ? "sideways" : "roomy";
}

/** In card widths: all that must fit across and down, and the most that shows of a covered card.
 * Then the corner of each slot, in steps from one card to the next.
 * @type {Record<Arrangement, {across: number, down: number, strip: number,
 *   column: (n: number) => number[], cell: (n: number) => number[], up: (n: number) => number[]}>} */
const PLANS = {
  upright: {
    ...{ across: 8, down: 9.6, strip: 0.76 },
    up: (n) => [4 + n, 0],
    cell: (n) => [n, 1.04],
    column: (n) => [n, 2.14],
  },
  // Nothing lies above the columns, which need all of the height.
  sideways: {
    ...{ across: 11.3, down: 5.9, strip: 0.66 },
    cell: (n) => [n >> 2, n & 3],
    column: (n) => [2.15 + n, 0],
    up: (n) => [10.3, n],
  },
  roomy: {
    ...{ across: 9.2, down: 8, strip: 0.42 },
    cell: (n) => [n, 0],
    column: (n) => [n, 1.06],
    up: (n) => [8.2, n],
  },
};

/** @param {Position} position @param {Spot} spot @returns {Card[]} */
export function cardsAt(position, spot) {
  if (spot < UP) return position.piles[spot];
  return Array.from({ length: position.foundations[spot - UP] }, (_, n) =>
    cardOf(n + 1, spot - UP),
  );
}

/** @param {Position} position @param {Arrangement} arrangement
 * @param {number} across @param {number} down
 * @param {boolean} numbered Whether a phone too has room for the columns' numbers.
 * @returns {Layout} */
export function layOut(position, arrangement, across, down, numbered) {
  const plan = PLANS[arrangement];
  const roomy = arrangement === "roomy";
  const overCells = roomy ? KEY_LABEL : 0;
  const overColumns = roomy ? 2 * KEY_LABEL : numbered ? COLUMN_NUMBER : 0;
  const share = roomy ? 0.9 : 0.95; // of a step that the card takes
  const width = Math.floor(
    Math.min((share * across) / plan.across, (down - overColumns) / plan.down),
  );
  const height = Math.round(width * TALLNESS);
  const step = Math.min(across / plan.across, 1.24 * width);
  const [left, rise] = [
    (across - plan.across * step + step - width) / 2,
    height + width / share - width,
  ];
  const index = Math.max(0.31 * width, Math.min(0.47 * width, 20));
  /** @type {Layout} */
  const layout = { width, height, index, slots: new Map(), zones: new Map(), cards: new Map() };

  for (const spot of [...position.piles.keys(), ...FOUNDATIONS]) {
    const column = isColumn(spot);
    const [steps, rows] =
      spot >= UP
        ? plan.up(FOUNDATIONS.indexOf(spot))
        : (column ? plan.column : plan.cell)(spot % COLUMNS);
    const [x, y] = [left + steps * step, 1 + rows * rise + (column ? overColumns : overCells)].map(
      Math.round,
    );
    const [pile, room] = [cardsAt(position, spot), down - y];
    layout.slots.set(spot, { x, y, w: width, h: height });
    layout.zones.set(spot, { x: x - (step - width) / 2, y, w: step, h: column ? room : height });
    // The last card runs off the table before the others become hard to read.
    const whole = (room - height - 2) / Math.max(pile.length - 1, 1);
    const least = Math.min(index / INDEX_SHARE, room / (pile.length + 0.2));
    const strip = column ? Math.max(Math.min(whole, Math.max(plan.strip * width, 26)), least) : 0;
    pile.forEach((card, depth) => {
      const h = column && depth < pile.length - 1 ? strip : Math.min(height, room - depth * strip);
      const type = column ? Math.min(index, INDEX_SHARE * strip) : index;
      layout.cards.set(card, { x, y: y + depth * strip, w: width, h, index: type });
    });
  }
  return layout;
}

/** How far two boxes reach into each other, across and down; negative if they are apart.
 * @param {Box} one @param {Box} other */
export function overlap(one, other) {
  return [
    Math.min(one.x + one.w, other.x + other.w) - Math.max(one.x, other.x),
    Math.min(one.y + one.h, other.y + other.h) - Math.max(one.y, other.y),
  ];
}

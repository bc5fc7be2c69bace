// Enough of the rules to show a move at once. The server judges it, and the tests hold this file
// to the server's engine.

import {
  COLUMNS,
  cardOf,
  isCell,
  isColumn,
  isRed,
  KING,
  PACK,
  parseCard,
  RANK_LETTERS,
  rankOf,
  SUIT_LETTERS,
  suitOf,
  UP,
} from "./cards.js";

/** @import { Card, Move, Place } from "./cards.js" */
/** @import { Rules } from "../../common/protocol.js" */

/** @typedef {object} Position Never changed: `play` makes a new one.
 * @property {Card[][]} piles By place: the columns, buried card first, and then the cells.
 * @property {number[]} foundations The top rank, by suit.
 * @property {Rules} rules */

/** As the server writes one. @param {string} board @param {Rules} rules @returns {Position} */
export function parseBoard(board, rules) {
  const lines = board.trim().split("\n");
  const [tops, cells, ...columns] = lines.map((line) => line.trim().split(" ").slice(1));
  const foundations = [0, 0, 0, 0];
  for (const [suit, , rank] of tops) {
    foundations[SUIT_LETTERS.indexOf(suit)] = RANK_LETTERS.indexOf(rank) + 1;
  }
  const piles = [...columns, ...cells.map((held) => (held === "-" ? [] : [held]))];
  return { piles: piles.map((pile) => pile.map(parseCard)), foundations, rules };
}

/** @param {Rules} rules @returns {Position} */
export function emptyTable(rules) {
  const piles = Array.from({ length: COLUMNS + rules.cells }, () => []);
  return { piles, foundations: [0, 0, 0, 0], rules };
}

/** @param {Position} position */
export function cardsUp(position) {
  return position.foundations.reduce((sum, rank) => sum + rank);
}

/** @param {Position} position */
export function isWon(position) {
  return cardsUp(position) === PACK.length;
}

/** @param {Position} position @param {Card} card @returns {Place} */
export function placeOf(position, card) {
  const place = position.piles.findIndex((pile) => pile.includes(card));
  return place < 0 ? UP : place;
}

/** @param {Rules} rules @param {Card} card @param {Card} below */
export function buildsOn(rules, card, below) {
  const fits =
    rules.build === "suit" ? suitOf(card) === suitOf(below) : isRed(card) !== isRed(below);
  return fits && rankOf(below) === rankOf(card) + 1;
}

/** The card and those on it, if they could be lifted together; otherwise nothing.
 * @param {Position} position @param {Card} card */
export function runFrom(position, card) {
  const pile = position.piles[placeOf(position, card)];
  if (!pile) return position.foundations[suitOf(card)] === rankOf(card) ? [card] : [];
  const run = pile.slice(pile.indexOf(card));
  return run.slice(1).every((on, at) => buildsOn(position.rules, on, run[at])) ? run : [];
}

/** The most cards in one move. @param {Position} position @param {Place} [to] */
export function runLimit({ piles, rules }, to) {
  const empty = [...piles.keys()].filter((place) => place !== to && !piles[place].length);
  const doublings = rules.empty === "any" ? empty.filter(isColumn).length : 0;
  return (empty.filter(isCell).length + 1) * 2 ** doublings;
}

/** @param {Position} position @param {Move} move */
export function allows(position, { card, to }) {
  const { rules, foundations, piles } = position;
  const lifted = runFrom(position, card).length;
  if (!lifted || to === placeOf(position, card)) return false;
  if (to === UP)
    return lifted === 1 && card === cardOf(foundations[suitOf(card)] + 1, suitOf(card));
  if (!isColumn(to)) return lifted === 1 && piles[to]?.length === 0;
  const top = piles[to].at(-1);
  const takesAny = rules.empty === "any" || rankOf(card) === KING;
  return (
    (top === undefined ? takesAny : buildsOn(rules, card, top)) && lifted <= runLimit(position, to)
  );
}

/** Null if a move is illegal. @param {Position} position @param {Move[]} moves
 * @returns {Position | null} */
export function play(position, ...moves) {
  let after = position;
  for (const move of moves) {
    if (!allows(after, move)) return null;
    const [from, run] = [placeOf(after, move.card), runFrom(after, move.card)];
    const [piles, foundations] = [[...after.piles], [...after.foundations]];
    if (from === UP) foundations[suitOf(move.card)] -= 1;
    else piles[from] = piles[from].slice(0, -run.length);
    if (move.to === UP) foundations[suitOf(move.card)] += 1;
    else piles[move.to] = [...piles[move.to], ...run];
    after = { ...after, piles, foundations };
  }
  return after;
}

/** Every legal move of one card. @param {Position} position @param {Card} card */
export function movesOf(position, card) {
  return [...position.piles.keys(), UP]
    .map((to) => ({ card, to }))
    .filter((move) => allows(position, move));
}

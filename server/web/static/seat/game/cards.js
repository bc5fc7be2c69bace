// Cards, places and moves, numbered and written as in the Python engine.

/** @typedef {number} Card Its index in a fresh pack: by rank, then clubs to spades. */
/** @typedef {number} Place The eight columns, the eight cells, and then `UP`. */
/** @typedef {{card: Card, to: Place}} Move */

export const COLUMNS = 8;
export const UP = 16;
export const KING = 13;
export const PACK = Array.from({ length: 52 }, (_, card) => card);
export const RANK_LETTERS = "A23456789TJQK";
export const SUIT_LETTERS = "CDHS";
export const PLACE_NAMES = [..."12345678abcdefgh", "up"];

export const rankOf = (/** @type {Card} */ card) => (card >> 2) + 1;
export const suitOf = (/** @type {Card} */ card) => card & 3;
export const isRed = (/** @type {Card} */ card) => suitOf(card) === 1 || suitOf(card) === 2;
export const isColumn = (/** @type {Place} */ place) => place < COLUMNS;
export const isCell = (/** @type {Place} */ place) => place >= COLUMNS && place < UP;

/** @param {number} rank @param {number} suit */
export function cardOf(rank, suit) {
  return (rank - 1) * 4 + suit;
}

/** @param {string} text */
export function parseCard(text) {
  return cardOf(RANK_LETTERS.indexOf(text[0]) + 1, SUIT_LETTERS.indexOf(text[1]));
}

/** @param {string} text @returns {Move[]} */
export function parsePlay(text) {
  return text
    .split(" ")
    .map((move) => ({ card: parseCard(move), to: PLACE_NAMES.indexOf(move.slice(3)) }));
}

/** @param {Move[]} moves */
export function formatPlay(moves) {
  const written = (/** @type {Move} */ { card, to }) =>
    `${RANK_LETTERS[rankOf(card) - 1]}${SUIT_LETTERS[suitOf(card)]}-${PLACE_NAMES[to]}`;
  return moves.map(written).join(" ");
}

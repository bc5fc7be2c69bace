// Moves that need no thought: sending cards up, and the obvious place for a card.

import { cardOf, isCell, isColumn, KING, PACK, rankOf, suitOf, UP } from "./cards.js";
import { allows, buildsOn, cardsUp, isWon, movesOf, placeOf, play, runFrom } from "./rules.js";

/** @import { Card, Move } from "./cards.js" */
/** @import { Position } from "./rules.js" */

/** With alternating colours: whether no other card can still need this one to lie on.
 * @param {Position} position @param {Card} card */
function canBeSpared({ foundations }, card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const otherColour = Math.min(foundations[suit ^ 1], foundations[suit ^ 2]);
  return rank <= 2 || (otherColour >= rank - 1 && foundations[suit ^ 3] >= rank - 3);
}

/** The moves that send up every card that can go, lowest first.
 * @param {Position} position @param {(position: Position, card: Card) => boolean} mayGo
 * @returns {Move[]} */
export function sweep(position, mayGo = () => true) {
  const move = position.foundations
    .flatMap((rank, suit) => (rank < KING ? [{ card: cardOf(rank + 1, suit), to: UP }] : []))
    .sort((one, other) => one.card - other.card)
    .find((next) => mayGo(position, next.card) && allows(position, next));
  const after = move && play(position, move);
  return move && after ? [move, ...sweep(after, mayGo)] : [];
}

/** A legal move and the automatic ones after it, which spare a card that it took down.
 * @param {Position} position @param {Move} move */
export function withAutomaticPlay(position, move) {
  const takenDown = placeOf(position, move.card) === UP ? move.card : null;
  const safe = (/** @type {Position} */ then, /** @type {Card} */ card) =>
    card !== takenDown && (then.rules.build === "suit" || canBeSpared(then, card));
  return [move, ...sweep(play(position, move) ?? position, safe)];
}

/** Whether sending cards up is all that is left. @param {Position} position */
export function canFinish(position) {
  return !isWon(position) && cardsUp(position) + sweep(position).length === PACK.length;
}

/** Up if it can go, else onto a column, else to a cell; never a move that changes nothing.
 * @param {Position} position @param {Card} card */
export function obviousMove(position, card) {
  const [from, moves] = [placeOf(position, card), movesOf(position, card)];
  const headsColumn = isColumn(from) && position.piles[from][0] === card;
  return (
    moves.find(({ to }) => to === UP) ??
    moves.find(({ to }) => isColumn(to) && position.piles[to].length) ??
    moves.find(({ to }) => isColumn(to) && !headsColumn) ??
    moves.find(({ to }) => isCell(to) && !isCell(from)) ??
    null
  );
}

/** Whether no move is left but taking a card down, or shifting a column to an empty one.
 * @param {Position} position */
export function isStuck(position) {
  const { piles, rules } = position;
  if (isWon(position) || piles.flat().some((card) => obviousMove(position, card))) return false;
  const tops = PACK.filter(
    (card) => placeOf(position, card) === UP && runFrom(position, card).length,
  );
  const ends = piles.flatMap((pile, place) => (isColumn(place) ? pile.slice(-1) : []));
  // With alternating colours, a card that comes down may hold another.
  return (
    rules.build === "suit" || !tops.some((top) => ends.some((end) => buildsOn(rules, top, end)))
  );
}

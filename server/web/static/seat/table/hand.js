// The card in hand, and the moves that choosing cards and places makes of it. Whatever is illegal
// simply gives no move. It follows client/table/gestures.py.

import { obviousMove } from "../game/autoplay.js";
import { isCell, isColumn, UP } from "../game/cards.js";
import { allows, movesOf, placeOf, runFrom } from "../game/rules.js";
import { cardsAt } from "./layout.js";

/** @import { Card, Move } from "../game/cards.js" */
/** @import { Position } from "../game/rules.js" */
/** @import { Spot } from "./layout.js" */

export class Hand {
  /** @type {Card | null} */ card = null;

  /** @param {Position} position */
  constructor(position) {
    this.position = position;
  }

  get run() {
    return this.card === null ? [] : runFrom(this.position, this.card);
  }

  get targets() {
    return this.card === null ? [] : movesOf(this.position, this.card);
  }

  /** Puts back what was in hand, also if this card cannot be lifted. @param {Card | null} card */
  take(card) {
    this.card = card !== null && runFrom(this.position, card).length ? card : null;
  }

  /** The card in hand to a spot; or, to a column, whichever card of its run fits there.
   * @param {Spot | null} spot @returns {Move | null} */
  moveTo(spot) {
    if (this.card === null || spot === null) return null;
    const cards = [this.card, ...(isColumn(spot) ? this.#headsOf(this.card) : [])];
    const moves = cards.map((card) => ({ card, to: Math.min(spot, UP) }));
    return moves.find((move) => allows(this.position, move)) ?? null;
  }

  moveToCell() {
    return this.targets.find(({ to }) => isCell(to)) ?? null;
  }

  /** For a card, or for the run that it ends. @param {Card | null} card */
  obviousMove(card) {
    if (card === null) return null;
    const move = obviousMove(this.position, card);
    if (move && !isCell(move.to)) return move;
    const asRuns = this.#headsOf(card).map((head) => obviousMove(this.position, head));
    return asRuns.find((asRun) => asRun && isColumn(asRun.to)) ?? move;
  }

  /** By a key or a screen reader: pick up there, or put down there. Twice makes the obvious move.
   * @param {Spot} spot @param {Card | null} [card] */
  choose(spot, card) {
    const pile = cardsAt(this.position, spot);
    if (this.card !== null && (card === undefined ? pile : [card]).includes(this.card)) {
      return this.obviousMove(this.card);
    }
    const move = this.moveTo(spot);
    if (!move) this.take(card ?? pile.at(-1) ?? null);
    return move;
  }

  /** The cards under this one that could be lifted along with it, nearest first.
   * @param {Card} card */
  #headsOf(card) {
    const pile = this.position.piles[placeOf(this.position, card)] ?? [card];
    const under = pile.slice(0, pile.indexOf(card)).reverse();
    return under.filter((head) => runFrom(this.position, head).length);
  }
}

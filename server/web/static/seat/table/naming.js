// The table in words, for a screen reader.

import { tr, trc, trn } from "../../common/words.js";
import { isColumn, PLACE_NAMES, rankOf, suitOf, UP } from "../game/cards.js";
import { placeOf, runFrom } from "../game/rules.js";
import { cardsAt } from "./layout.js";

/** @import { Card, Move } from "../game/cards.js" */
/** @import { Position } from "../game/rules.js" */
/** @import { Spot } from "./layout.js" */

const suitName = (/** @type {number} */ suit) =>
  [tr("clubs"), tr("diamonds"), tr("hearts"), tr("spades")][suit];

/** @param {Card} card */
export function cardName(card) {
  /** @type {Record<number, string>} */
  const ranks = { 1: tr("ace"), 11: tr("jack"), 12: tr("queen"), 13: tr("king") };
  const rank = rankOf(card);
  return tr("{rank} of {suit}", { rank: ranks[rank] ?? rank, suit: suitName(suitOf(card)) });
}

/** @param {Spot} spot */
function spotName(spot) {
  if (spot >= UP) return tr("Foundation, {suit}", { suit: suitName(spot - UP) });
  const name = PLACE_NAMES[spot];
  return isColumn(spot) ? tr("Column {name}", { name }) : tr("Cell {name}", { name });
}

/** @param {Spot} spot @param {number} count */
export function spotLabel(spot, count) {
  if (!count) return `${spotName(spot)}, ${trc("a pile", "empty")}`;
  const holds = isColumn(spot) && trn("{count} card", "{count} cards", count);
  return [spotName(spot), holds].filter(Boolean).join(", ");
}

/** Each with its cards, the one that can be taken first.
 * @param {Position} position @param {Spot[]} spots */
export function readOut(position, spots) {
  const read = (/** @type {Spot} */ spot) => {
    const pile = cardsAt(position, spot);
    const cards = (spot >= UP ? pile.slice(-1) : [...pile].reverse()).map(cardName).join(", ");
    return [spotLabel(spot, pile.length), cards].filter(Boolean).join(": ");
  };
  return spots.map(read).join(". ");
}

/** With those on it. @param {Position} position @param {Card} card */
export function runName(position, card) {
  const more = runFrom(position, card).length - 1;
  const values = { card: cardName(card) };
  return more > 0
    ? trn("{card} and {count} more", "{card} and {count} more", more, values)
    : values.card;
}

/** @param {Position} position @param {Card} card That was not moved after all. */
export function describeStay(position, card) {
  const place = placeOf(position, card);
  const values = { card: cardName(card), number: PLACE_NAMES[place] };
  if (place === UP) return tr("{card} stays up", values);
  return isColumn(place)
    ? tr("{card} stays in column {number}", values)
    : tr("{card} stays in cell {number}", values);
}

/** @param {Position} position Before the play. @param {Move[]} play */
export function describePlay(position, [{ card, to }, ...more]) {
  const values = {
    card: to === UP ? cardName(card) : runName(position, card),
    number: PLACE_NAMES[to],
  };
  const moved = isColumn(to)
    ? tr("{card} to column {number}", values)
    : tr("{card} to cell {number}", values);
  const others = trn("{count} more card up", "{count} more cards up", more.length);
  return [to === UP ? tr("{card} up", values) : moved, more.length && others]
    .filter(Boolean)
    .join(", ");
}

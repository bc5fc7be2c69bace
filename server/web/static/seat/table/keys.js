// The window's keys, and those that read the table aloud. The cursor is the page's own focus.

import { isCell, isColumn, PLACE_NAMES, UP } from "../game/cards.js";
import { cardsAt, FOUNDATIONS } from "./layout.js";

/** @import { Spot } from "./layout.js" */
/** @import { Table } from "./table.js" */

/** A Latin letter goes by what is printed on it; digits and other scripts by where the key is.
 * @param {KeyboardEvent} event */
export function keyName({ key, code }) {
  const [, digit] = /^(?:Digit|Numpad)(\d)$/.exec(code) ?? [];
  if (digit && key.length === 1) return digit;
  const [, letter] = /^Key(\w)$/.exec(code) ?? [];
  return (
    letter && /^\P{Script=Latin}$/u.test(key) && /\p{L}/u.test(key) ? letter : key
  ).toLowerCase();
}

/** Says whether the key was used. @param {Table} table @param {KeyboardEvent} event */
export function pressKey(table, event) {
  const { hand, board } = table;
  const [name, shift] = [keyName(event), event.shiftKey];
  const spots = [...board.spots.keys()];
  const onTable = !(event.target instanceof HTMLButtonElement);
  const cursor = board.find(event.target);
  if (event.altKey || ((event.ctrlKey || event.metaKey) && !"zy".includes(name))) return false;

  const spot = name.length === 1 ? PLACE_NAMES.indexOf(name) : -1;
  if (board.spots.has(spot)) return shift ? table.read([spot]) : table.choose(spot);
  /** @type {Record<string, false | (() => unknown)>} */
  const keys = {
    z: () => table.act(shift ? "redo" : "undo"),
    backspace: () => table.act("undo"),
    y: () => table.act("redo"),
    u: () => (hand.card === null ? table.sendAllUp() : table.make(hand.moveTo(UP))),
    9: () => table.read(spots.filter(isCell)),
    0: () => table.read(FOUNDATIONS),
    l: () => table.read(cursor.spot === null ? spots.filter(isColumn) : [cursor.spot]),
    escape: hand.card !== null && (() => table.make(null)),
    enter:
      onTable &&
      (() => (cursor.spot === null ? step(table, "down") : table.choose(cursor.spot, cursor.card))),
    " ":
      onTable &&
      (() =>
        table.make(
          hand.card === null ? hand.obviousMove(cursor.card) : hand.moveToCell(),
          hand.card ?? cursor.card,
        )),
  };
  const action = name.startsWith("arrow")
    ? () => step(table, name.slice(5))
    : Object.hasOwn(keys, name) && keys[name];
  if (action && (!event.repeat || name !== "enter")) action();
  return Boolean(action);
}

/** Through every card, so that a screen reader can read a column; past them, with one in hand.
 * @param {Table} table @param {string} direction */
function step({ board, hand }, direction) {
  const { card, spot } = board.find(document.activeElement);
  const focus = (/** @type {Spot} */ to) => board.topOf(to)?.focus({ preventScroll: true });
  if (spot === null) return focus(0);
  const row = [...board.spots.keys()].filter((other) => isColumn(other) === isColumn(spot));
  if (direction === "left" || direction === "right") {
    return focus(
      row.at((row.indexOf(spot) + (direction === "left" ? -1 : 1)) % row.length) ?? spot,
    );
  }
  const pile = isColumn(spot) && hand.card === null ? cardsAt(hand.position, spot) : [];
  const next = pile[pile.indexOf(card ?? -1) + (direction === "up" ? -1 : 1)];
  if (next !== undefined) return board.cards[next].focus({ preventScroll: true });
  const otherRow = [...board.spots.keys()].filter((other) => !row.includes(other));
  if (!isColumn(spot) || direction === "up")
    focus(otherRow[Math.min(row.indexOf(spot), otherRow.length - 1)]);
}

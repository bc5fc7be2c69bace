// The rules in words that are true of the game at hand.

import { preferences } from "../../common/persistence.js";
import { tr } from "../../common/words.js";

/** @import { Rules } from "../../common/protocol.js" */

/** Each as a heading and a text. @param {Rules} rules */
export function rulesText({ cells: count, empty, build }) {
  const kings = {
    empty: [
      tr("An empty column takes only a king"),
      tr("No other card may go there. The king may bring the cards that lie in order on it."),
    ],
    runs: [
      tr("Free cells let you move more cards"),
      tr(
        "Cards in order move together: one, and one more for each free cell. Empty columns add none.",
      ),
    ],
  };
  const any = {
    empty: [
      tr("An empty column takes any card"),
      tr("The card may bring the cards that lie in order on it."),
    ],
    runs: [
      tr("Free space lets you move more cards"),
      tr("Move one card, and one more for each free cell. Each spare empty column doubles that."),
    ],
  };
  return {
    aim: [tr("The aim"), tr("Get every card up onto the four foundations, from ace to king.")],
    moving: [
      tr("Moving cards"),
      preferences.oneTap
        ? tr("Tap a card to make the obvious move, or drag it.")
        : tr("Tap a card and then where it goes, or drag it. A double tap sends it up."),
    ],
    columns: [
      tr("Columns"),
      build === "suit"
        ? tr("Build downward in the same suit: a seven of spades on its eight.")
        : tr("Build downward in alternating colours: a seven of hearts on a black eight."),
    ],
    cells: [
      tr("Cells"),
      tr("Each of the {count} cells holds any one card. Keep some free.", { count }),
    ],
    ...(empty === "kings" ? kings : any),
  };
}

// The guest's own table: joins the board, the hand and the input to the game.

import { STANDARD_RULES } from "../../common/constants.js";
import { preferences } from "../../common/persistence.js";
import { announce, notify } from "../../common/ui/announcing.js";
import { language, tr } from "../../common/words.js";
import { sweep, withAutomaticPlay } from "../game/autoplay.js";
import { formatPlay, isCell, PACK, suitOf, UP } from "../game/cards.js";
import { emptyTable, placeOf } from "../game/rules.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { describePlay, describeStay, readOut, runName } from "./naming.js";
import { Pointer } from "./pointer.js";

/** @import { Card, Move } from "../game/cards.js" */
/** @import { Position } from "../game/rules.js" */
/** @import { Arrangement, Spot } from "./layout.js" */

export class Table {
  board = new Board(true, () => {
    this.#pointer.forget();
    this.#resized();
  });
  hand = new Hand(emptyTable(STANDARD_RULES));
  playable = false;
  mayPlayByItself = true;
  #pointer = new Pointer(this);
  #take;
  #resized;

  /** @param {(action: string) => boolean} take Plays an action if it is legal, and shows it. */
  constructor(take, resized = () => {}) {
    this.#take = take;
    this.#resized = resized;
    this.board.root.tabIndex = 0;
    this.board.root.setAttribute("role", "application"); // so a screen reader passes the keys on
    this.board.root.setAttribute("aria-describedby", "table-help");
  }

  /** @param {Position} position @param {boolean} playable @param {Arrangement} arrangement */
  show(position, playable, arrangement) {
    // The same cards from the server, after a drop, leave the hand alone.
    const same =
      position === this.hand.position ||
      JSON.stringify(position) === JSON.stringify(this.hand.position);
    if (!same) this.hand.position = position;
    this.playable = playable;
    this.board.root.setAttribute("aria-label", tr("The table"));
    this.board.show(this.hand.position, arrangement, language);
    if (!same || !playable) this.putBack();
  }

  /** @param {Card | null} card */
  pickUp(card) {
    this.hand.take(card);
    this.showMarks();
  }

  putBack() {
    this.#pointer.forget();
    this.board.letGo();
    this.pickUp(null);
  }

  /** @param {Spot} spot @param {Card | null} [card] */
  choose(spot, card) {
    const { hand } = this;
    if (!this.playable) return true;
    const held = hand.card;
    const move = hand.choose(spot, card);
    if (move) {
      this.make(move);
    } else {
      // With nothing in hand, it is a card that cannot be lifted that stays.
      this.#sayItStays(held ?? (hand.card === null ? card : null));
      if (hand.card === null) announce(tr("Nothing in hand"));
      else announce(tr("In hand: {card}", { card: runName(hand.position, hand.card) }));
    }
    this.showMarks();
    return true;
  }

  /** With no move, what is in hand just goes back.
   * @param {Move | null} move @param {Card | null} card That was to be moved. */
  make(move, card = this.hand.card) {
    const { position } = this.hand;
    const automatic = preferences.automaticPlay && this.mayPlayByItself;
    if (move) this.#play(automatic ? withAutomaticPlay(position, move) : [move]);
    else this.#sayItStays(card);
    this.putBack();
  }

  sendAllUp() {
    const moves = sweep(this.hand.position);
    if (!moves.length) announce(tr("No card can go up"));
    this.#play(moves);
  }

  /** @param {string} command */
  act(command) {
    /** @type {Record<string, string>} */
    const done = { undo: tr("Undone"), redo: tr("Redone") };
    if (!this.#take(command)) announce(tr("Nothing changed"));
    else if (done[command]) announce(done[command]);
  }

  restart() {
    if (this.#take("restart")) notify(tr("Back at the start. Redo brings your moves back."));
    else announce(tr("Nothing changed"));
  }

  /** @param {Spot[]} spots */
  read(spots) {
    announce(readOut(this.hand.position, spots));
    return true;
  }

  /** What is in hand, where it can go, and the cards next to it in its suit.
   * @param {Move | null} [drop] */
  showMarks(drop) {
    const { board, hand } = this;
    /** @type {Map<HTMLElement, string>} */
    const marks = new Map();
    for (const card of hand.card === null ? [] : [hand.card - 4, hand.card + 4]) {
      if (card in PACK && placeOf(hand.position, card) !== UP)
        marks.set(board.cards[card], "neighbour");
    }
    for (const card of hand.run) marks.set(board.cards[card], "selected");
    for (const { card, to } of hand.targets) {
      const landing = board.topOf(to === UP ? UP + suitOf(card) : to);
      if (landing) marks.set(landing, to === drop?.to ? "drop" : isCell(to) ? "spare" : "target");
    }
    board.mark(marks);
  }

  /** @param {Card | null | undefined} card */
  #sayItStays(card) {
    if (typeof card === "number") announce(describeStay(this.hand.position, card));
  }

  /** @param {Move[]} moves */
  #play(moves) {
    const before = this.hand.position;
    if (moves.length && this.#take(formatPlay(moves))) announce(describePlay(before, moves));
  }
}

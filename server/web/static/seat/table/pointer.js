// Fingers and the mouse: tap and tap, drag, double tap, and right click.

import { preferences } from "../../common/persistence.js";
import { obviousMove } from "../game/autoplay.js";
import { UP } from "../game/cards.js";
import { allows, placeOf, runFrom } from "../game/rules.js";
import { overlap } from "./layout.js";

/** @import { Card, Move } from "../game/cards.js" */
/** @import { Spot } from "./layout.js" */
/** @import { Table } from "./table.js" */

const DOUBLE_TAP_MS = 450;
const DRAG_PIXELS = 6;
// In card widths: how far a tap may miss, how little a drop may touch, and how far a tap may slip.
const [NEAR, GRAZE, SLIP] = [0.27, 0.1, 0.3];

export class Pointer {
  /** @type {{id: number, x: number, y: number, wasInHand: boolean, dragging: boolean, over?: number} | null} */
  #hold = null;
  /** @type {{card: Card | null, at: number}} */
  #lastTap = { card: null, at: 0 };
  /** @type {{spot: Spot | null, at: number}} Where and when one tap last made a move. */
  #oneTap = { spot: null, at: -Infinity };
  #releasedAt = -Infinity;
  #table;

  /** @param {Table} table */
  constructor(table) {
    const { root } = table.board;
    this.#table = table;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("click", (event) => this.#clicked(event));
    // Without the first, Chromium takes a quick drag for a fling, and swallows the next tap.
    for (const nuisance of ["touchstart", "contextmenu", "mousedown", "dragstart", "dblclick"]) {
      root.addEventListener(nuisance, (event) => event.preventDefault(), { passive: false });
    }
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#holding(event) && table.putBack());
  }

  forget() {
    this.#hold = null;
  }

  /** @param {PointerEvent} event */
  #holding(event) {
    return event.pointerId === this.#hold?.id ? this.#hold : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const table = this.#table;
    const { board, hand } = table;
    if (!table.playable || this.#hold?.dragging) return;
    const { card, spot } = board.find(event.target);
    // The rest of a double tap, which would move the card underneath.
    if (spot === this.#oneTap.spot && event.timeStamp - this.#oneTap.at < DOUBLE_TAP_MS) return;
    const again = card === this.#lastTap.card && event.timeStamp - this.#lastTap.at < DOUBLE_TAP_MS;
    this.#lastTap = { card: null, at: event.timeStamp };
    board.root.focus({ preventScroll: true }); // or Enter would press the last button again
    if (event.button === 2)
      return table.make(card === null ? null : obviousMove(hand.position, card), card);
    if (event.button !== 0) return;
    if (again && card !== null && allows(hand.position, { card, to: UP })) {
      return table.make({ card, to: UP });
    }
    const move = hand.moveTo(spot) ?? this.#nearMiss(event, card);
    if (move) return table.make(move);
    const wasInHand = card === hand.card;
    if (!wasInHand) table.make(null);
    table.pickUp(card);
    this.#lastTap.card = again ? null : card;
    const { pointerId: id, clientX: x, clientY: y } = event;
    this.#hold = hand.card === null ? null : { id, x, y, wasInHand, dragging: false };
  }

  /** @param {PointerEvent} event @param {Card | null} tapped */
  #nearMiss(event, tapped) {
    const { board, hand } = this.#table;
    const corner = board.root.getBoundingClientRect();
    const tap = { x: event.clientX - corner.x, y: event.clientY - corner.y, w: 0, h: 0 };
    const reach = event.pointerType === "mouse" ? 0 : NEAR * (board.layout?.width ?? 0);
    // A card above or below the target, or one of those in hand, was more likely meant.
    const liftable = tapped !== null && runFrom(hand.position, tapped).length > 0;
    if (tapped !== null && hand.run.includes(tapped)) return null;
    return this.#best(tap, (spot, across, down) =>
      across > -reach && down >= (liftable ? 0 : -reach)
        ? [hand.moveTo(spot), across + down]
        : [null, 0],
    );
  }

  /** The move that letting go would make: to the legal target that the card covers most.
   * @param {number} dx @param {number} dy */
  #drop(dx, dy) {
    const { board, hand } = this.#table;
    const home = hand.card === null ? null : board.layout?.cards.get(hand.card);
    if (!home || !board.layout) return null;
    const { width: w, height: h } = board.layout;
    if (Math.max(w - Math.abs(dx), 0) * Math.max(h - Math.abs(dy), 0) > (w * h) / 2) return null;
    const { targets } = hand;
    return this.#best({ x: home.x + dx, y: home.y + dy, w, h }, (spot, across, down) => {
      const move = targets.find(({ to }) => to === Math.min(spot, UP));
      return [move && Math.min(across, down) > GRAZE * w ? move : null, across * down];
    });
  }

  /** @param {import("./layout.js").Box} box
   * @param {(spot: Spot, across: number, down: number) => [Move | null, number]} judge */
  #best(box, judge) {
    const judged = [...(this.#table.board.layout?.zones ?? [])].map(([spot, zone]) => {
      const [across, down] = overlap(box, zone);
      return judge(spot, across, down);
    });
    return judged.filter(([move]) => move).sort((one, other) => other[1] - one[1])[0]?.[0] ?? null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const hold = this.#holding(event);
    if (!hold) return;
    const [dx, dy] = [event.clientX - hold.x, event.clientY - hold.y];
    hold.dragging ||= Math.hypot(dx, dy) > DRAG_PIXELS;
    if (!hold.dragging) return;
    this.#table.board.drag(this.#table.hand.run, dx, dy);
    const drop = this.#drop(dx, dy);
    if (drop?.to !== hold.over) this.#table.showMarks(drop);
    hold.over = drop?.to;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [table, hold] = [this.#table, this.#holding(event)];
    this.#releasedAt = event.timeStamp;
    if (!hold) return;
    const [dx, dy] = [event.clientX - hold.x, event.clientY - hold.y];
    const wasTap = Math.hypot(dx, dy) < SLIP * (table.board.layout?.width ?? 0);
    this.#hold = null;
    if (!wasTap) this.#lastTap.card = null;
    if (wasTap && preferences.oneTap && this.#makeObviousMove()) return;
    if (wasTap && !hold.wasInHand) table.board.letGo();
    else table.make(this.#drop(dx, dy));
  }

  /** Says whether there was one. A card that is up comes down only when it is told where to. */
  #makeObviousMove() {
    const { hand } = this.#table;
    const spot = hand.card === null ? UP : placeOf(hand.position, hand.card);
    const move = spot !== UP && hand.obviousMove(hand.card);
    if (!move) return false;
    this.#oneTap = { spot, at: this.#lastTap.at };
    this.#table.make(move);
    return true;
  }

  /** A screen reader clicks with no pointer. @param {MouseEvent} event */
  #clicked(event) {
    const { card, spot } = this.#table.board.find(event.target);
    const byPointer = event.detail > 0 && event.timeStamp - this.#releasedAt < DOUBLE_TAP_MS;
    if (!byPointer && spot !== null) this.#table.choose(spot, card);
  }
}

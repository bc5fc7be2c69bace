// What the guest plays while waiting. It has a table of its own, so nothing of it reaches a race.

import { now } from "../../common/clock.js";
import { read, write } from "../../common/storage.js";
import { notify } from "../../common/ui/announcing.js";
import { tr } from "../../common/words.js";
import { act, COMMANDS, current, replay } from "../game/game.js";
import { isWon } from "../game/rules.js";
import { Table } from "../table/table.js";

/** @import { GameView } from "../../common/protocol.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Session } from "../network/session.js" */

const KEY = "warm-up";
const LONGEST_THOUGHT_MS = 60_000; // after which the phone has more likely been put down

export class Practice {
  /** @type {Game | null} The warm-up's. */ game = null;
  /** @type {number | null} In the first steps, while they are open. */ step = null;
  /** At some time since the warm-up was opened, and so not only the host. */ wasAGuest = false;
  table = new Table((action) => this.#take(action));
  /** @type {{seat: string, isOpen: boolean, ms: number, view?: GameView}} It outlasts a reload. */
  #kept = { seat: "", isOpen: false, ms: 0 };
  /** @type {Session | null} */ #session = null;
  #movedAt = now();
  #hasOldRules = false;
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  get isWarmingUp() {
    return this.#kept.isOpen;
  }

  /** The time that the warm-up has taken, which is shown only when it is won. */
  get ms() {
    return Math.round(this.#kept.ms);
  }

  /** Before anything is drawn. @param {Session} session @param {string} code The room's. */
  follow(session, code) {
    const seat = `${code} ${session.player}`;
    if (session !== this.#session || seat !== this.#kept.seat) {
      const kept = read(KEY);
      this.#kept = kept?.seat === seat ? kept : { seat, isOpen: false, ms: 0 };
      [this.#session, this.step] = [session, null];
      this.game = this.#kept.view ? replay(this.#kept.view) : null;
      if (this.isWarmingUp && !this.game) session.askForWarmUp();
    }
    this.wasAGuest = this.isWarmingUp && (this.wasAGuest || !session.isHost);
    if (session.warmUp) {
      [this.game, this.#movedAt] = [replay(session.warmUp), now()];
      this.#keep({ view: session.warmUp, ms: 0 });
      session.warmUp = null;
    }
    const [dealt, own] = [this.#kept.view?.rules ?? session.rules, session.rules];
    const isOld = JSON.stringify(dealt) !== JSON.stringify(own);
    if (isOld && !this.#hasOldRules && this.isWarmingUp)
      notify(tr("New rules. Choose Another deal."));
    this.#hasOldRules = isOld;
    const wasRefused = this.isWarmingUp && !this.game && !session.wantsWarmUp;
    if (session.isRacing || session.status === "ended" || wasRefused) this.#putAway();
  }

  /** The game that was left, if it is still worth playing. */
  warmUp() {
    if (!this.game || isWon(current(this.game).position) || this.#hasOldRules) {
      this.game = null;
      this.#keep({ view: undefined });
      this.#session?.askForWarmUp();
    }
    [this.step, this.#movedAt] = [null, now()];
    this.#keep({ isOpen: true });
    this.#draw();
  }

  /** The cards stay until the new ones have come. */
  dealAgain() {
    if (!this.#session?.askForWarmUp()) notify(tr("The deal comes when there is a connection."));
    this.#draw();
  }

  /** @param {number | null} step None goes back to where they were opened from. */
  goToStep(step) {
    this.step = step;
    this.#draw();
  }

  close() {
    this.#putAway();
    this.#draw();
  }

  #putAway() {
    this.step = null;
    if (!this.isWarmingUp) return;
    this.table.putBack();
    this.#keep({ isOpen: false });
  }

  /** @param {string} action */
  #take(action) {
    const [before, { view, ms }] = [this.game, this.#kept];
    const after = this.table.playable && before && act(before, action);
    if (!after || !view) return false;
    const plays = COMMANDS.includes(action)
      ? view.plays
      : [...view.plays.slice(0, before.depth), action];
    this.#keep({
      view: { ...view, plays, undone: plays.length - after.depth },
      ms: ms + Math.min(now() - this.#movedAt, LONGEST_THOUGHT_MS),
    });
    [this.game, this.#movedAt] = [after, now()];
    this.#draw();
    return true;
  }

  /** @param {{isOpen?: boolean, ms?: number, view?: GameView}} changes */
  #keep(changes) {
    write(KEY, Object.assign(this.#kept, changes));
  }
}

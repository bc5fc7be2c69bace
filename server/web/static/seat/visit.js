// A guest's stay in a room: the way in, the seat's ticket, and the way out.

import { now } from "../common/clock.js";
import { clubWithRoom, homeOf, memberKey } from "../common/clubs.js";
import { Connection, isOnTheServersComputer, socketUrl } from "../common/network/connection.js";
import {
  deviceSecret,
  prefer,
  preferences,
  randomToken,
  TicketStore,
} from "../common/persistence.js";
import { stepTo } from "../common/storage.js";
import { notify } from "../common/ui/announcing.js";
import { tr } from "../common/words.js";
import { CheckIn } from "./check_in/check_in.js";
import { Session } from "./network/session.js";
import { keepTheScreenOn } from "./wake_lock.js";

/** @import { Ticket } from "../common/persistence.js" */
/** @import { Request } from "../common/protocol.js" */
/** @import { Refusal } from "../common/refusal_text.js" */

const ROOM_PATH = location.pathname.replace(/\/play\/*$/, "").replace(/\/+$/, "");
// After these, no name would help.
const NO_WAY_IN = [
  "no_such_room",
  "room_closed",
  "too_many_wrong_codes",
  "client_too_old",
  "server_too_old",
];
// After these the server may still hold the seat.
const SEAT_IS_KEPT = [
  "replaced",
  "put_away",
  "server_full",
  "unavailable",
  "too_many_wrong_codes",
  "unreachable",
  "socket_blocked",
];

/** When this changes, the ticket is to be stored again. @param {Session} session */
function summaryOf({ ticket, chat }) {
  return `${ticket.seated} ${ticket.name} ${chat.unconfirmed.length}`;
}

export class Visit {
  code = ROOM_PATH.slice(ROOM_PATH.lastIndexOf("/") + 1).toUpperCase();
  club = clubWithRoom(this.code);
  /** @type {Session | null} */ session = null;
  /** @type {Connection | null} */ connection = null;
  /** @type {Refusal | null} Why the guest has no seat. */ turnedAway = null;
  /** @type {Omit<Ticket, "tab"> | null} The last one tried. */ ticket = null;
  left = false;
  /** @type {Session | null} Of a seat that has been left, until the server has heard so. */
  #leavingSession = null;
  /** @type {(() => void) | null} A join that waits for that, since the name is taken till then. */
  #afterLeaving = null;
  #ticketStore = new TicketStore(this.code);
  #kept = "";
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.checkIn = this.#newCheckIn();
    const wake = () => {
      this.tend();
      if (!document.hidden) this.connection?.wake();
    };
    for (const sign of ["online", "pageshow", "storage"]) addEventListener(sign, wake);
    document.addEventListener("visibilitychange", wake);
    addEventListener("offline", () => this.connection?.lost());
    addEventListener("pagehide", () => this.#keep());
  }

  get pageUrl() {
    const forOthers = isOnTheServersComputer() && document.body.dataset.origin;
    const own = this.session?.publicUrl || forOthers;
    return own ? `${own}/${this.code}` : location.origin + ROOM_PATH;
  }

  get qrCodeUrl() {
    return `${ROOM_PATH}/qr.svg?${encodeURIComponent(this.pageUrl)}`;
  }

  get frontPageUrl() {
    return ROOM_PATH.slice(0, ROOM_PATH.lastIndexOf("/") + 1);
  }

  get standingsUrl() {
    return ROOM_PATH;
  }

  get canReturn() {
    return Boolean(
      this.turnedAway && this.ticket?.seated && SEAT_IS_KEPT.includes(this.turnedAway.code),
    );
  }

  get isLeaving() {
    return this.#leavingSession !== null;
  }

  get isJoining() {
    return Boolean(this.session || this.#afterLeaving || this.checkIn.waiting);
  }

  get isShutOut() {
    return NO_WAY_IN.includes(this.turnedAway?.code ?? "");
  }

  /** To the seat that this browser has, if any. Says whether it has one. */
  comeBack() {
    const ticket = this.#ticketStore.ticket ?? this.ticket;
    if (ticket) this.#begin(ticket);
    if (ticket?.leaving) this.#startLeaving(ticket.leaving);
    return ticket !== null;
  }

  /** @param {string} name
   * @param {{watcher?: boolean, isNot?: string[]}} more With the listed names that are others'. */
  join(name, { watcher = false, isNot = [] } = {}) {
    if (this.#leavingSession) {
      this.#afterLeaving = () => this.join(name, { watcher, isNot });
      return this.#changed();
    }
    if (this.#ticketStore.ticket?.seated) return void this.comeBack(); // another tab has got one since
    // The same token again, in case the last hello got its seat and only the answer was lost.
    const token = this.ticket && !this.ticket.seated ? this.ticket.token : randomToken();
    const club = watcher ? "" : this.checkIn.expected.list.club;
    const known = { device: deviceSecret(club), memberKey: memberKey(club) };
    this.#begin({ token, name, watcher, ...known, seated: false, acts: [] }, isNot);
  }

  /** @param {Request} request */
  ask(request) {
    const sent = this.session?.request(request) ?? false;
    if (!sent) notify(tr("No connection just now. Try again in a moment."));
    return sent;
  }

  /** @param {string} action */
  act(action) {
    const taken = this.session?.act(action, now()) ?? false;
    if (taken) this.#keep();
    return taken;
  }

  giveUp() {
    this.session?.giveUp(now());
    this.#keep();
  }

  playOn() {
    this.session?.playOn(now());
    this.#keep();
  }

  /** The seat is kept. */
  goToTheClub() {
    this.#keep();
    if (this.club) stepTo(homeOf(this.club) + location.search);
  }

  leave() {
    this.checkIn = this.#newCheckIn();
    this.#startLeaving({ wrongName: false });
  }

  /** For someone else to pick their name. @param {{borrowed: boolean}} why Or it was the wrong one. */
  backToTheList({ borrowed }) {
    if (borrowed) this.#ticketStore.lend();
    this.checkIn = this.#newCheckIn({ owner: "", hasList: true });
    this.#startLeaving({ wrongName: !borrowed });
    this.left = false;
  }

  /** The ticket is kept meanwhile, so that even a reload tells the server.
   * @param {{wrongName: boolean}} why */
  #startLeaving(why) {
    this.session?.leave(why);
    this.#keep();
    [this.#leavingSession, this.session, this.left] = [this.session, null, true];
    this.tend();
    this.#changed();
  }

  /** @param {Session} session */
  #tendLeaving(session) {
    if (this.#ticketStore.takenByAnotherTab) session.end(null);
    this.connection?.tend();
    if (session.status !== "ended") return;
    if (!this.#ticketStore.takenByAnotherTab) this.#ticketStore.forget();
    const next = this.#afterLeaving;
    this.#leavingSession = this.#afterLeaving = this.connection = this.ticket = null;
    if (next) this.checkIn.whenAnswered(next);
    else if (this.left) this.goToTheClub();
    this.tend();
    this.#changed();
  }

  /** To be called often, and after every message. */
  tend() {
    const { session } = this;
    keepTheScreenOn(Boolean(session && this.connection));
    if (this.#leavingSession) return this.#tendLeaving(this.#leavingSession);
    if (!session) this.#tendCheckIn();
    if (!session || !this.connection) return;
    // Or a tab in the background would take the seat back whenever it woke.
    if (session.status !== "online" && this.#ticketStore.takenByAnotherTab)
      session.end({ code: "replaced" });
    this.connection.tend();
    if (session.status === "ended") {
      const code = session.ending?.code ?? "";
      [this.turnedAway, this.connection] = [session.ending, null];
      // The standings stay in view after their room has closed.
      if (code !== "room_closed" || !session.event?.tournament.played.length) this.session = null;
      const own = this.#ticketStore.ticket?.token === session.ticket.token;
      if (own && !SEAT_IS_KEPT.includes(code)) this.#ticketStore.forget();
      this.#backToCheckIn(session, code);
      this.#changed();
    } else if (this.#kept !== summaryOf(session)) {
      this.#keep();
      // Each time, since the organiser may have corrected it.
      if (session.ticket.seated && !this.#ticketStore.borrowed)
        prefer({ name: session.ticket.name });
    }
  }

  #tendCheckIn() {
    if (this.checkIn.gone && !this.isShutOut) {
      this.turnedAway = this.checkIn.gone;
      this.#changed();
    }
    if (!this.isShutOut && !this.canReturn) this.checkIn.tend();
  }

  /** @param {Session} session That has ended. @param {string} code Why. */
  #backToCheckIn({ ticket, event, ending }, code) {
    if (event && ["seat_freed", "seat_gone"].includes(code)) {
      this.checkIn = this.#newCheckIn({ owner: "", hasList: true, freed: ticket.name });
      this.turnedAway = null;
    } else if (ticket.seated) {
      this.checkIn = this.#newCheckIn();
    } else if (ending) {
      this.checkIn.refused(ending, ticket.name);
    }
  }

  /** @param {ConstructorParameters<typeof CheckIn>[2]} arrival */
  #newCheckIn(arrival = { owner: this.#ticketStore.borrowed ? "" : preferences.name }) {
    return new CheckIn(ROOM_PATH, this.#changed, arrival);
  }

  /** @param {Omit<Ticket, "tab">} ticket @param {string[]} isNot */
  #begin(ticket, isNot = []) {
    if (this.session) return;
    [this.ticket, this.turnedAway, this.left] = [ticket, null, false];
    this.session = new Session(ticket, isNot);
    this.#ticketStore.hold(ticket);
    this.connection = new Connection(socketUrl(ROOM_PATH), this.session, () => {
      this.tend();
      this.#changed();
    });
    this.#changed();
  }

  #keep() {
    const { session } = this;
    if (!session || session.status === "ended" || this.#ticketStore.takenByAnotherTab) return;
    this.#kept = summaryOf(session);
    session.ticket.chat = session.chat.toKeep;
    this.#ticketStore.hold(session.ticket);
  }
}

// A guest's stay in a room: the way in, the seat's ticket, and the way out.

import { tr } from "../common/words.js";
import { notify } from "./announcing.js";
import { Connection, now } from "./network/connection.js";
import { prefer, randomToken, Wallet } from "./network/keeping.js";
import { Session } from "./network/session.js";

/** @import { Ticket } from "./network/keeping.js" */
/** @import { Refusal, Request } from "./protocol.js" */

const ROOM_PATH = location.pathname.replace(/\/play\/*$/, "").replace(/\/+$/, "");
// After these the server may still hold the seat.
const SEAT_IS_KEPT = ["replaced", "put_away", "server_full", "too_many_wrong_codes", "unreachable"];

/** Only a page with HTTPS may, and only until it is next hidden. */
function keepTheScreenOn() {
  navigator.wakeLock?.request().catch(() => {});
}

export class Visit {
  code = ROOM_PATH.slice(ROOM_PATH.lastIndexOf("/") + 1).toUpperCase();
  /** @type {Session | null} */ session = null;
  /** @type {Connection | null} */ connection = null;
  /** @type {Refusal | null} Why the guest is at the door. */ turnedAway = null;
  /** @type {Omit<Ticket, "tab"> | null} The last one tried. */ ticket = null;
  /** @type {string[]} Listed names that the guest has said no to. */ isNot = [];
  left = false;
  #wallet = new Wallet(this.code);
  #kept = "";
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    const wake = () => {
      this.tend();
      if (document.hidden) return;
      this.connection?.wake();
      if (this.connection) keepTheScreenOn();
    };
    for (const sign of ["online", "pageshow", "storage"]) addEventListener(sign, wake);
    document.addEventListener("visibilitychange", wake);
    addEventListener("offline", () => this.connection?.lost());
    addEventListener("pagehide", () => this.#keep());
  }

  get pageUrl() {
    const own = this.session?.publicUrl;
    return own ? `${own}/${this.code}` : location.origin + ROOM_PATH;
  }

  get qrCodeUrl() {
    return `${ROOM_PATH}/qr.svg?${encodeURIComponent(this.pageUrl)}`;
  }

  get standingsUrl() {
    return ROOM_PATH;
  }

  get canReturn() {
    return Boolean(
      this.turnedAway && this.ticket?.seated && SEAT_IS_KEPT.includes(this.turnedAway.code),
    );
  }

  /** To the seat that this browser has, if any. Says whether it has one. */
  comeBack() {
    const ticket = this.#wallet.ticket ?? this.ticket;
    if (ticket) this.#begin(ticket);
    return ticket !== null;
  }

  /** @param {string} name @param {boolean} watcher */
  join(name, watcher) {
    if (this.#wallet.ticket?.seated) return void this.comeBack(); // another tab has got one since
    prefer({ name });
    // The same token again, in case the last hello got its seat and only the answer was lost.
    const token = this.ticket && !this.ticket.seated ? this.ticket.token : randomToken();
    this.#begin({ token, name, watcher, seated: false, acts: [] });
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

  leave() {
    this.session?.request({ type: "leave" }); // if it is cut off, the seat lapses by itself
    this.session?.end(null);
    this.#wallet.forget();
    [this.session, this.left] = [null, true];
    this.connection?.tend();
    this.connection = null;
    this.#changed();
  }

  /** To be called often, and after every message. */
  tend() {
    const { session } = this;
    if (!session || !this.connection) return;
    // Or a tab in the background would take the seat back whenever it woke.
    if (session.status !== "online" && this.#wallet.takenByAnotherTab)
      session.end({ code: "replaced" });
    this.connection.tend();
    if (session.status === "ended") {
      const code = session.ending?.code ?? "";
      [this.turnedAway, this.connection] = [session.ending, null];
      // The final standings stay in view after their room has closed.
      if (code !== "room_closed" || session.event?.tournament.next !== null) this.session = null;
      const own = this.#wallet.ticket?.token === session.ticket.token;
      if (own && !SEAT_IS_KEPT.includes(code)) this.#wallet.forget();
      this.#changed();
    } else if (this.#kept !== `${session.ticket.seated} ${session.ticket.name}`) {
      this.#keep();
      prefer({ name: session.ticket.name }); // the organiser may have corrected it
    }
  }

  /** @param {Omit<Ticket, "tab">} ticket */
  #begin(ticket) {
    if (this.session) return;
    [this.ticket, this.turnedAway, this.left] = [ticket, null, false];
    this.session = new Session(ticket, this.isNot);
    this.#wallet.hold(ticket);
    keepTheScreenOn();
    const url = location.origin.replace("http", "ws") + ROOM_PATH;
    this.connection = new Connection(url, this.session, () => {
      this.tend();
      this.#changed();
    });
    this.#changed();
  }

  #keep() {
    const ticket = this.session?.ticket;
    if (!ticket || this.#wallet.takenByAnotherTab) return;
    this.#kept = `${ticket.seated} ${ticket.name}`;
    this.#wallet.hold(ticket);
  }
}

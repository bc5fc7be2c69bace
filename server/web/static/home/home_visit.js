// A stay at a club's home: who this browser is there, and what the server has said.

import { forgetClub, keepMemberKey, knownClub, memberKey, rememberClub } from "../common/clubs.js";
import { deviceSecret, prefer, preferences } from "../common/persistence.js";
import { explain } from "../common/refusal_text.js";
import { announce, notify } from "../common/ui/announcing.js";
import { say } from "../common/words.js";
import { arrive, dropKey, keyIn, showLink } from "./address.js";
import { ClubSession } from "./club_session.js";
import { checkIn, takeSeat, tokenFor } from "./seats.js";

/** @import { History, HomeView, OwnView, Report } from "../common/protocol.js" */
/** @import { Refusal } from "../common/refusal_text.js" */

const LEAVING_MS = 10_000;

export class HomeVisit {
  /** @type {HomeView | null} */ home = null;
  /** @type {OwnView | null} */ own = null;
  /** @type {History | null} The last that was asked for. */ history = null;
  /** @type {Refusal | null} Why the club cannot be shown. */ ending = null;
  /** @type {ClubSession | null} */ session = null;
  /** @type {{name: string, isNew: boolean} | null} Until the server has answered. */ saying = null;
  /** @type {Refusal | null} Why the name would not do. */ nameRefusal = null;
  /** @type {string[]} The members whom the name may mean. */ mayMean = [];
  /** Whether someone else is about to say who they are. */ isChanging = false;
  /** @type {{kind: "daily" | "race", token: string} | null} */ #seatAskedFor = null;
  /** @type {number | null} */ #historyOf = null;
  #isFresh = false; // whether this connection has yet to bring who the visitor is
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.id = arrive() ?? "";
    this.#connect({ code: document.body.dataset.refusal ?? "" });
  }

  get club() {
    return knownClub(this.id);
  }

  /** It is told before the server has answered, so that a newcomer can begin to type. */
  get isStranger() {
    return this.own ? !this.own.member : !(this.club.member || memberKey(this.id));
  }

  /** Now, or when there is a connection. @param {string} name */
  sayWho(name, isNew = false) {
    [this.saying, this.nameRefusal] = [{ name, isNew }, null];
    if (!this.#isFresh) this.#sendName();
    this.#changed();
  }

  /** @param {"daily" | "race"} kind */
  askForSeat(kind) {
    if (this.#seatAskedFor) return;
    const token = tokenFor(this.club, kind, this.own?.name ?? "");
    const type = kind === "daily" ? "play_daily" : "race_live";
    if (this.session?.ask({ type, token })) this.#seatAskedFor = { kind, token };
  }

  /** @param {string} code */
  joinTournament(code) {
    this.#leave();
    checkIn(this.club, code, this.own?.name ?? "");
  }

  /** It is kept up to date until none is wanted. @param {number | null} member */
  wantHistory(member) {
    if (member === this.#historyOf) return;
    this.#historyOf = member;
    this.#askHistory();
  }

  /** If the page has stayed after all, or Back has brought it out of the browser's memory. */
  comeBack() {
    if (this.session?.status === "ended") this.#connect({ code: "no_such_club" });
  }

  /** Or the club's news could change the address, while the browser is on its way to a room. */
  #leave() {
    this.session?.end(null);
    setTimeout(() => this.comeBack(), LEAVING_MS);
  }

  #askHistory() {
    if (this.#historyOf !== null)
      this.session?.request({ type: "ask_history", member: this.#historyOf });
  }

  #sendName() {
    if (!this.saying) return;
    const { name, isNew: is_new } = this.saying;
    this.session?.request({ type: "say_who", name, is_new, device: deviceSecret(this.id) });
  }

  /** With the best key that is left. @param {Refusal} otherwise Why, if there is none. */
  #connect(otherwise) {
    const bestKey = () => this.club.organiserKey || this.club.secret || memberKey(this.id);
    let key = this.id && bestKey();
    [this.ending, this.session] = [key ? null : otherwise, null];
    if (!key) return;
    this.session = new ClubSession({
      greeting: () => {
        [key, this.#isFresh, this.#seatAskedFor] = [bestKey() || key, true, null];
        const known = { device: deviceSecret(this.id), member_key: memberKey(this.id) };
        return { type: "visit_club", key, member: this.club.member, ...known };
      },
      take: (report) => this.#take(report),
      ended: (why) => {
        [this.ending, this.session] = [why, null];
        if (why.code === "club_deleted") forgetClub(this.id);
        if (why.code !== "no_such_club") return;
        dropKey(this.club, key);
        this.#connect(why);
      },
      changed: this.#changed,
    });
  }

  /** @param {Report} report */
  #take(report) {
    switch (report.type) {
      case "home":
        this.#announceWhatHasBegun(report);
        this.home = report;
        rememberClub(this.id, { name: report.name, secret: keyIn(report.link) });
        showLink(report.link);
        this.#askHistory();
        break;
      case "you":
        this.#seeOwn(report);
        break;
      case "may_mean":
        [this.mayMean, this.saying] = [report.names, null];
        break;
      case "history":
        this.history = report;
        break;
      case "opened":
        if (!this.#seatAskedFor) break;
        this.#leave();
        takeSeat(this.club, report.code, { ...this.#seatAskedFor, name: this.own?.name ?? "" });
        break;
      case "refused":
        if (this.saying) this.nameRefusal = report;
        else notify(explain(report));
        this.saying = this.#seatAskedFor = null;
    }
  }

  /** @param {HomeView} home */
  #announceWhatHasBegun({ on = [] }) {
    const before = this.home && (this.home.on ?? []).map(({ code }) => code);
    for (const { code, text } of on) if (before && !before.includes(code)) announce(say(text));
  }

  /** @param {OwnView} own */
  #seeOwn(own) {
    const { member = 0, name = "" } = own;
    const isAnother = member !== (this.own?.member ?? 0);
    this.own = own;
    rememberClub(this.id, { member });
    if (this.#isFresh) {
      this.#isFresh = false;
      this.#sendName();
    } else if (this.saying && member) {
      if (isAnother) keepMemberKey(this.id, ""); // it was the last person's
      [this.saying, this.mayMean, this.isChanging] = [null, [], false];
    }
    if (name && name !== preferences.name) prefer({ name });
  }
}

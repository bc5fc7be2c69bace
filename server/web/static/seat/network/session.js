// A guest's side of a room, with no I/O. It follows client/play/session.py.

import { LONGEST_CHAT, STANDARD_RULES, VERSION } from "../../common/constants.js";
import { act, COMMANDS, current, replay } from "../game/game.js";
import { isWon } from "../game/rules.js";
import { ChatLog } from "./chat_log.js";
import { LessonRequest } from "./lesson_request.js";

/** @import { Party } from "../../common/network/connection.js" */
/** @import { Refusal } from "../../common/refusal_text.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Ticket } from "../../common/persistence.js" */
/** @import { Act, BoardView, EndPreview, FriendlyView, GameView, News, Prospects, Ranking, Refused, Report, Request, RoomView, Rules, Snapshot, Standing, TournamentView } from "../../common/protocol.js" */

const GIVE_UP = "give_up";
const PLAY_ON = "play_on";
const TUNNELLED = ["address", "funnel"];
const ACKNOWLEDGED_KEPT = 100; // in case the server loses power, and with it the last few

/** Shows each move at once: `game` is the server's, with the actions since then on top. */
export class Session {
  /** @type {Party["status"]} */ status = "connecting";
  /** @type {Refusal | null} Why it ended, unless the guest left. */ ending = null;
  /** @type {Refusal[]} For the guest to be shown. */ refusals = [];
  /** @type {RoomView | null} */ room = null;
  /** @type {TournamentView | null} */ event = null;
  /** @type {Prospects} In a tournament. */ prospects = { type: "prospects" };
  /** @type {FriendlyView} Among friends. */ friendly = { type: "friendly" };
  /** @type {Ranking} */ ranking = { order: [] };
  /** @type {News[]} For the guest to be shown. */ news = [];
  /** @type {EndPreview | null} */ endPreview = null;
  /** @type {number | null} */ nextRoundAt = null;
  /** @type {Map<number, Standing>} */ standings = new Map();
  /** @type {Map<number, {headway?: number, if_stopped?: Standing | null}>} */ outlooks = new Map();
  /** @type {Game | null} */ game = null;
  /** @type {BoardView | null} Of the one who is being watched. */ board = null;
  /** The race whose end came before the guest's last moves did. */ tooLateFor = 0;
  /** @type {GameView | null} A deal that has come, until it is taken. */ warmUp = null;
  wantsWarmUp = false;
  lesson = new LessonRequest((request) => this.request(request));
  player = 0;
  publicUrl = "";
  longestChat = LONGEST_CHAT;

  /** @type {((request: Request) => void) | null} */ #send = null;
  /** @type {number | null} */ #watching = null;
  #inStep = false; // whether this connection has brought the server's game yet
  #stopped = false; // ahead of the standings, which say so a moment later
  #saidLeave = false; // on this connection
  #seq = 0;
  #answered = 0;
  #startsAt = 0;
  #isNot;

  /** @param {Omit<Ticket, "tab">} ticket @param {string[]} isNot */
  constructor(ticket, isNot = []) {
    this.ticket = ticket;
    this.chat = new ChatLog(ticket.chat);
    this.#isNot = isNot;
  }

  get race() {
    return this.room?.race ?? null;
  }

  get seat() {
    return this.room?.seats.find((seat) => seat.player === this.player);
  }

  /** For the organiser's yes, until which the seat's race is not this guest's. */
  get isKeptWaiting() {
    const { asks_to_enter: asks, watcher } = this.seat ?? {};
    return Boolean(asks && (this.event?.tournament.plan.approval || !watcher));
  }

  get racer() {
    if (this.isKeptWaiting) return undefined;
    return this.race?.racers.find((racer) => racer.standing[0] === this.player);
  }

  get isDaily() {
    return Boolean(this.room?.daily);
  }

  get hasChat() {
    return !(this.event || this.isDaily);
  }

  get isHost() {
    return this.room?.host === this.player;
  }

  get isRacing() {
    return this.standings.get(this.player)?.[4] === "racing" && !this.isKeptWaiting;
  }

  /** The guest's own, with any handicap: in the race that they are in, or else in the next.
   * @returns {Rules} */
  get rules() {
    const [set, own] = this.isRacing ? [this.race, this.racer] : [this.room, this.seat];
    const { cells, empty, build } = set?.settings.rules ?? STANDARD_RULES;
    return { cells: Math.min(own?.handicap?.cells ?? cells, cells), empty, build };
  }

  get canPlay() {
    const inPlay = this.status !== "ended" && this.isRacing && !this.#stopped;
    return inPlay && this.game !== null && !isWon(current(this.game).position);
  }

  /** Whether the guest has given up, and may take that back. */
  get canPlayOn() {
    const gaveUp = this.standings.get(this.player)?.[4] === "gave_up";
    const { racer } = this;
    return gaveUp && this.room?.phase === "racing" && racer !== undefined && !racer.out_for_good;
  }

  get canWatch() {
    if (this.room?.phase !== "racing" || this.isKeptWaiting) return false;
    return this.racer ? !this.isRacing : this.room.settings.open_boards;
  }

  get keepsTrying() {
    return this.ticket.seated;
  }

  get awaitsAnswer() {
    const unconfirmed = this.chat.unconfirmed.length > 0 || this.#saidLeave;
    return this.status !== "online" || unconfirmed || (this.#inStep && this.#answered < this.#seq);
  }

  /** The race's clock, which is negative during the countdown. @param {number} now */
  clock(now) {
    return Math.round(now - this.#startsAt);
  }

  /** Until the deadline, in ms. @param {number} now */
  left(now) {
    return (this.race?.ends_at_ms ?? Infinity) - Math.max(this.clock(now), 0);
  }

  /** Says whether there was a connection to send it on. @param {Request} request */
  request(request) {
    if (this.status === "online") this.#send?.(request);
    return this.status === "online";
  }

  /** Now, or when there is a connection again. @param {string} text */
  say(text) {
    this.chat.unconfirmed.push(text);
    this.request({ type: "say", text });
  }

  /** Now, or when there is a connection again. Says whether it was now. */
  askForWarmUp() {
    this.wantsWarmUp = true;
    return this.request({ type: "ask_warm_up" });
  }

  /** It ends once the server has heard of it. @param {{wrongName: boolean}} why */
  leave(why) {
    this.ticket.leaving = why;
    this.#sayLeave();
  }

  /** @param {number | null} player */
  watch(player) {
    const players = player === null ? [] : [player];
    if (
      player !== this.#watching &&
      this.request({ type: "watch", race: this.race?.number ?? 0, players })
    ) {
      this.#watching = player;
    }
  }

  /** Plays at once, and tells the server when possible. An illegal action does nothing.
   * @param {string} action @param {number} now */
  act(action, now) {
    const allowed = this.canPlay && (this.race?.settings.undo || !COMMANDS.includes(action));
    const after = allowed && this.game && act(this.game, action);
    if (!after) return false;
    this.game = after;
    this.#submit(action, now);
    return true;
  }

  /** @param {number} now */
  giveUp(now) {
    if (!this.canPlay) return;
    this.#stopped = true;
    this.#submit(GIVE_UP, now);
  }

  /** @param {number} now */
  playOn(now) {
    if (!this.canPlayOn || !this.game) return;
    this.#stopped = false;
    this.#submit(PLAY_ON, now);
  }

  /** @param {Refusal | null} reason */
  end(reason) {
    if (this.status !== "ended") [this.status, this.ending, this.#send] = ["ended", reason, null];
  }

  /** @param {(request: Request) => void} send */
  opened(send) {
    const { name, token, watcher, seated, device, memberKey } = this.ticket;
    [this.#send, this.#inStep, this.#saidLeave] = [send, false, false];
    send({
      type: "hello",
      version: VERSION,
      name,
      token,
      watcher,
      resume: seated,
      is_not: this.#isNot,
      device: device || undefined,
      member_key: memberKey,
      leaving: Boolean(this.ticket.leaving),
    });
  }

  /** That is its only answer to leaving. */
  closedByServer() {
    if (this.#saidLeave) this.end(null);
  }

  closed() {
    this.#send = null;
    if (this.status === "online") this.status = "reconnecting";
  }

  /** @param {Report} report @param {number} now */
  received(report, now) {
    if (report.type === "lesson") return this.lesson.seeAnswer(report); // maybe of an earlier race
    if ("race" in report && report.type !== "room" && report.race !== this.race?.number) return;
    switch (report.type) {
      case "ack":
        this.#answered = Math.max(this.#answered, report.seq);
        break;
      case "progress":
        report.standings.forEach((standing, at) => {
          const if_stopped = report.if_stopped?.find(([player]) => player === standing[0]);
          this.standings.set(standing[0], standing);
          this.outlooks.set(standing[0], { headway: report.headway?.[at], if_stopped });
        });
        this.ranking = report.ranking ?? this.ranking;
        break;
      case "news":
        this.news.push(report);
        break;
      case "prospects":
        this.prospects = report;
        this.lesson.seeOffer(report.lesson ?? null);
        break;
      case "friendly":
        this.friendly = report;
        this.lesson.seeOffer(report.lesson ?? null);
        break;
      case "end_preview":
        this.endPreview = report;
        break;
      case "warm_up":
        if (this.wantsWarmUp) [this.warmUp, this.wantsWarmUp] = [report.game, false];
        break;
      case "room":
        this.#seeRoom(report, now);
        break;
      case "game":
        this.#inStep = true;
        for (const pending of this.#rebase(report)) this.request(pending);
        break;
      case "tournament": {
        const wait = report.tournament.starts_in_ms;
        [this.event, this.nextRoundAt] = [report, wait === null ? null : now + wait];
        break;
      }
      case "board":
        if (report.player === this.#watching) this.board = report;
        break;
      case "said":
        this.chat.hear(report, this.player);
        break;
      case "reach":
        this.publicUrl = (TUNNELLED.includes(report.way ?? "") && report.url) || "";
        break;
      case "welcome":
        [this.status, this.player] = ["online", report.player];
        this.longestChat = report.chat_length ?? LONGEST_CHAT;
        this.lesson.askAgain();
        if (this.wantsWarmUp) this.askForWarmUp();
        this.chat.catchUp(report.chat, this.player);
        for (const text of this.chat.unconfirmed) this.request({ type: "say", text });
        [this.ticket.seated, this.#watching, this.publicUrl] = [true, null, ""];
        break;
      case "refused":
        if (!this.lesson.seeRefusal(report)) this.#refused(report);
        break;
      case "goodbye":
        if (report.retry && this.ticket.seated) this.refusals.push(report);
        else this.end(report);
    }
    if (report.type === "room" || report.type === "game") this.#sayLeave();
  }

  /** After any moves that the server lacks, which may be a finish. */
  #sayLeave() {
    const { leaving, acts } = this.ticket;
    const movesFirst = this.isRacing && acts.length > 0 && !this.#inStep;
    if (!leaving || this.#saidLeave || movesFirst) return;
    this.#saidLeave = this.request({ type: "leave", wrong_name: leaving.wrongName });
  }

  /** @param {Act[]} unheard */
  #cameTooLate(unheard) {
    const move = unheard.find(({ action }) => action !== GIVE_UP && action !== PLAY_ON);
    const finished = this.standings.get(this.player)?.[4] === "finished";
    if (move && !finished) this.tooLateFor = move.race;
  }

  /** @param {Refused} refusal */
  #refused(refusal) {
    this.#answered = Math.max(this.#answered, refusal.seq ?? 0);
    // Half of an emoji makes a line unreadable, and then the server cannot name the request.
    if (refusal.request === "say" || refusal.code === "bad_message") this.chat.unconfirmed.shift();
    if (refusal.request === "ask_warm_up") this.wantsWarmUp = false;
    if (refusal.code === "race_over") {
      this.#cameTooLate(this.ticket.acts.filter(({ seq }) => seq >= (refusal.seq ?? Infinity)));
      [this.#stopped, this.ticket.acts] = [true, []];
    }
    if (refusal.snapshot) this.#rebase(refusal.snapshot);
    const theBoardShowsIt = ["illegal_move", "race_over", "not_started"].includes(refusal.code);
    if (refusal.seq === undefined || !theBoardShowsIt) this.refusals.push(refusal);
  }

  /** @param {RoomView} room @param {number} now */
  #seeRoom(room, now) {
    const startsAt = now - (room.race?.clock_ms ?? 0);
    if (room.race?.number !== this.race?.number) {
      if (this.race) this.#cameTooLate(this.ticket.acts.filter(({ seq }) => seq > this.#answered));
      this.game = this.board = this.#watching = null;
      this.#stopped = this.#inStep = false;
      this.#seq = this.#answered = 0;
      this.ticket.acts = this.ticket.acts.filter(({ race }) => race === room.race?.number);
    }
    // A view that was slow on its way must not set the clock back.
    if (!this.#inStep || startsAt < this.#startsAt) this.#startsAt = startsAt;
    this.room = room;
    this.ranking = room.race?.ranking ?? { order: [] };
    this.standings = new Map(room.race?.racers.map(({ standing }) => [standing[0], standing]));
    this.outlooks = new Map(room.race?.racers.map((racer) => [racer.standing[0], racer]));
    this.ticket.name = this.seat?.name ?? this.ticket.name;
  }

  /** @param {string} action @param {number} now */
  #submit(action, now) {
    this.#seq += 1;
    /** @type {Act} */
    const made = {
      type: "act",
      race: this.race?.number ?? 0,
      seq: this.#seq,
      action,
      at_ms: this.clock(now),
    };
    const kept = this.ticket.acts.filter(({ seq }) => seq > this.#answered - ACKNOWLEDGED_KEPT);
    this.ticket.acts = [...kept, made];
    if (this.#inStep) this.request(made);
  }

  /** Takes the server's game, and lays on it what the server has yet to judge.
   * @param {Snapshot} snapshot */
  #rebase({ game, seq }) {
    const unheard = this.ticket.acts.filter((made) => made.seq > seq);
    const pending =
      this.isRacing || unheard.some(({ action }) => action === PLAY_ON) ? unheard : [];
    if (!pending.length) this.#cameTooLate(unheard);
    this.game = replay(game);
    for (const { action } of pending) {
      if (action === GIVE_UP || action === PLAY_ON) this.#stopped = action === GIVE_UP;
      else this.game = act(this.game, action) ?? this.game; // the server will refuse it as well
    }
    [this.#answered, this.#seq] = [seq, pending.at(-1)?.seq ?? seq];
    return pending;
  }
}

// Puts the seat's session through what the window's went through in test_session.py.

import { describeGame } from "./rules.js";

const stored = new Map();
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
});
globalThis.history = { state: null };

// Only now, since `persistence.js` reads the storage as it is loaded.
const { TicketStore } = await import("../../server/web/static/common/persistence.js");
const { Session } = await import("../../server/web/static/seat/network/session.js");

function reloaded(session) {
  new TicketStore("room").hold({ ...session.ticket, chat: session.chat.toKeep });
  return new Session(new TicketStore("room").ticket);
}

function describe(session, now) {
  return {
    status: session.status,
    ending: session.ending?.code ?? null,
    game: session.game && describeGame(session.game),
    can_play: session.canPlay,
    can_play_on: session.canPlayOn,
    can_watch: session.canWatch,
    clock_ms: session.race && session.clock(now),
    standings: [...session.standings.values()],
    chat: session.chat.lines.map(({ text }) => text),
    unconfirmed_chat: [...session.chat.unconfirmed],
  };
}

export function publicUrlAfter(report) {
  const session = new Session({ name: "Bo", token: "", watcher: false, seated: false, acts: [] });
  session.received({ type: "reach", ...report }, 0);
  return session.publicUrl;
}

/** For each step: what it sent, and the state that it left. */
export function follow(name, token, steps) {
  let session = new Session({ name, token, watcher: false, seated: false, acts: [] });
  const sent = [];
  const doings = {
    opened: () => session.opened((request) => sent.push(JSON.stringify(request))),
    received: (frame, now) => session.received(JSON.parse(frame), now),
    closed: () => session.closed(),
    act: (action, now) => session.act(action, now),
    give_up: (_, now) => session.giveUp(now),
    play_on: (_, now) => session.playOn(now),
    say: (text) => session.say(text),
    reload() {
      session = reloaded(session);
    },
  };
  return steps.map(({ kind, given, now }) => {
    doings[kind](given, now);
    return {
      sent: sent.splice(0),
      refusals: session.refusals.splice(0).map(({ code }) => code),
      too_late_for: session.tooLateFor,
      awaits_answer: session.awaitsAnswer,
      kept_acts: session.ticket.acts.map(({ seq, action }) => [seq, action]),
      state: describe(session, now),
    };
  });
}

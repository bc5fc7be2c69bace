// A room of friends, for anyone who is not at the table: the results, who is here, and the start.

import { clockText, say, tr, trn } from "../../common/words.js";
import { lessonButton } from "../lesson/overview.js";
import { h } from "../markup.js";
import { chat } from "./chat.js";
import { askToEndMatch, askToEndRace, askToRemove, invitation, invitePage } from "./dialogs.js";
import {
  describeLength,
  lengthChoice,
  losesScore,
  matchWinner,
  scoreboard,
  suggestedHandicap,
} from "./match.js";
import { button, icon, named, panel } from "./parts.js";
import { describeHandicap, describeVariant, dotted, timeLeft, timeUsed } from "./race_text.js";
import { raceButtons, roomPage, worthWatching } from "./room.js";
import { liveLines, resultsList } from "./standings.js";
import { storyOf } from "./story.js";

/** @import { Session } from "../network/session.js" */
/** @import { RoomView, SeatView } from "../../common/protocol.js" */
/** @import { Page, Screen } from "./screen.js" */

const STANDARD_RULES = /** @type {const} */ ({ cells: 8, empty: "kings", build: "suit" });

/** @param {Page} page @param {Session} session @param {RoomView} room @returns {Screen} */
export function lobby(page, session, room) {
  const { race } = room;
  const everyone = liveLines(session);
  const on = room.phase === "countdown" || room.phase === "racing";
  const concernsTheGuest = on || session.racer || matchWinner(room) !== undefined;
  const title = (concernsTheGuest && say(session.friendly.title)) || tr("Lobby");
  const above = dotted([
    tr("Room {code}", { code: page.visit.code }),
    race?.deal && tr("Deal {number}", { number: race.deal }),
  ]);
  const below = on ? dotted([timeUsed(session), timeLeft(session)]) : "";
  const results =
    race &&
    panel(
      tr("Race {number}", { number: race.number }),
      ...raceButtons(page, session),
      resultsList(everyone),
      !on && storyOf(everyone, race),
      session.isHost &&
        room.phase === "racing" &&
        button(tr("End the race"), () => page.open(askToEndRace(page)), { icon: "flag" }),
    );
  const columns = [
    [
      scoreboard(session, 4),
      lessonButton(page, session),
      !race && session.isHost && panel(tr("Invite your friends"), ...invitation(page)),
      session.isHost && suggestedHandicap(page, room),
      results,
      players(page, session, room),
    ],
    [settings(page, session, room), chat(page, session)],
  ];
  const content = roomPage(
    page,
    session,
    { above, title, below },
    columns,
    footer(page, session, room),
  );
  const afterwards = () => {
    const log = document.querySelector(".chat");
    const latest = String(session.chat.heard);
    if (!(log instanceof HTMLElement) || log.dataset.latest === latest) return;
    [log.dataset.latest, log.scrollTop] = [latest, log.scrollHeight];
  };
  return { name: "lobby", title, content, afterwards };
}

/** @param {Page} page @param {Session} session @param {RoomView} room */
function players(page, session, room) {
  const line = (/** @type {SeatView} */ seat) => {
    const isMe = seat.player === session.player;
    const score =
      room.race && !seat.watcher && !room.match && trn("{count} pt", "{count} pt", seat.score ?? 0);
    const note = dotted([
      seat.player === room.host && tr("Hosting"),
      score,
      describeHandicap(seat.handicap, room.settings.rules),
    ]);
    const remove = () => page.open(askToRemove(page, seat));
    return h(
      "li",
      { key: seat.player, class: isMe && "own" },
      named(seat, note, isMe),
      seatState(seat, room),
      session.isHost &&
        !isMe &&
        button(tr("Remove {name}", { name: seat.name }), remove, {
          icon: "close",
          class: "wordless quiet",
        }),
    );
  };
  const count = room.seats.filter(({ watcher }) => !watcher).length;
  const watcher = Boolean(session.seat?.watcher);
  const sitOut = () => page.visit.ask({ type: "set_watcher", watcher: !watcher });
  return panel(
    tr("Players: {count}", { count }),
    h("ul.players", {}, ...room.seats.map(line)),
    h(
      "div.buttons",
      {},
      button(tr("Invite"), () => page.open(invitePage(page)), { icon: "people" }),
      ["lobby", "results"].includes(room.phase) &&
        button(watcher ? tr("I race too") : tr("I only watch"), sitOut, {
          icon: watcher ? "play" : "eye",
        }),
    ),
  );
}

/** @param {SeatView} seat @param {RoomView} room */
function seatState(seat, room) {
  if (seat.away) return h("span.state.bad", {}, tr("Away"));
  if (seat.watcher) return h("span.state.muted", {}, tr("Watching"));
  if (seat.ready) return h("span.state.good", {}, icon("check"), tr("Ready"));
  return h("span.state.muted", {}, seat.player !== room.host && tr("Not ready"));
}

/** @param {Page} page @param {Session} session @param {RoomView} room */
function settings(page, session, room) {
  const { rules, undo, time_limit: limit, grace, grade } = room.settings;
  const grades = { easy: tr("Easy"), medium: tr("Medium"), hard: tr("Hard"), expert: tr("Expert") };
  const chosen = room.deal_check !== "random";
  const deal = chosen
    ? tr("Chosen by the host")
    : dotted([tr("Random"), grade && grades[grade]], ", ");
  const rows = [
    [tr("Deal"), deal],
    [tr("Rules"), describeVariant(rules) || tr("Standard")],
    [tr("Undo"), undo ? tr("On") : tr("Off")],
    [tr("Time limit"), limit ? clockText(limit) : tr("None")],
    [tr("Time to finish"), clockText(grace)],
  ];
  // What the last host chose may be impossible to deal, and the page has no form to mend it in.
  const reset = () => {
    page.visit.ask({ type: "configure", deal: null, grade: null, rules: STANDARD_RULES });
    for (const { player, handicap } of room.seats) {
      if (handicap) page.visit.ask({ type: "set_handicap", player, handicap: {} });
    }
  };
  const unusual =
    chosen || grade || describeVariant(rules) || room.seats.some(({ handicap }) => handicap);
  const summary = dotted([
    describeLength(room.match?.first_to ?? 0),
    chosen ? tr("A chosen deal") : tr("Random deal"),
    room.deal_check === "lost" &&
      tr("This deal cannot be won. The most cards up will win the race."),
    describeVariant(rules),
    !undo && tr("no undo"),
    limit && tr("Time limit {time}", { time: clockText(limit) }),
  ]);
  const canChange = session.isHost && ["lobby", "results"].includes(room.phase);
  const chooseLength = (/** @type {number} */ count) => {
    const change = () => page.visit.ask({ type: "set_match", first_to: count });
    if (losesScore(room, count)) page.open(askToEndMatch(page, change));
    else change();
  };
  const details = h(
    "details",
    {},
    h("summary", {}, summary),
    h("dl", {}, ...rows.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
    canChange && lengthChoice(room, chooseLength),
  );
  return h(
    "section.panel",
    {},
    details,
    canChange &&
      Boolean(unusual) &&
      button(tr("Make it a standard race"), reset, { icon: "restart" }),
  );
}

/** What the room waits for, and the one thing to do about it.
 * @param {Page} page @param {Session} session @param {RoomView} room */
function footer({ visit }, session, room) {
  const { race } = room;
  const { ready, watcher } = session.seat ?? {};
  const { waiting, again, can_start: canStart } = session.friendly;
  const getReady = () =>
    visit.ask(race ? { type: "rematch", race: race.number } : { type: "ready" });
  const readiness = ready
    ? button(tr("Not ready after all"), () => visit.ask({ type: "ready", ready: false }))
    : button(say(again) || tr("I am ready"), getReady, {
        icon: session.racer ? "restart" : "check",
        class: !worthWatching(session) && "primary",
      });
  const start = button(
    race ? tr("Start now") : tr("Start the race"),
    () => visit.ask({ type: "start" }),
    { icon: "play", class: (!race || watcher) && "primary" },
  );
  return [
    waiting && h("p.muted", {}, say(waiting)),
    !watcher && (race || !session.isHost) && readiness,
    canStart && start,
  ];
}

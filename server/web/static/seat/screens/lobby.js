// A room of friends, for anyone who is not at the table: the results, who is here, and the start.

import { clockText, isolated, ordinal, tr, trn } from "../../common/words.js";
import { h } from "../markup.js";
import { chat } from "./chat.js";
import { askToEndMatch, askToEndRace, askToRemove, invitation, invitePage } from "./dialogs.js";
import {
  describeLength,
  handicapOffer,
  lengthChoice,
  losesScore,
  matchOutcome,
  matchWinner,
  scoreboard,
} from "./match.js";
import { button, icon, named, panel } from "./parts.js";
import { describeHandicap, describeVariant, dotted, timeLeft, timeUsed } from "./race_text.js";
import { raceButtons, roomPage, worthWatching } from "./room.js";
import { liveEntries, outcome, resultsList } from "./standings.js";
import { storyOf } from "./story.js";

/** @import { Session } from "../network/session.js" */
/** @import { Room, Seat } from "../protocol.js" */
/** @import { Page, Screen } from "./screen.js" */
/** @import { Entry } from "./standings.js" */

const MOST_NAMES = 3;

/** @param {Page} page @param {Session} session @param {Room} room @returns {Screen} */
export function lobby(page, session, room) {
  const { race } = room;
  const everyone = liveEntries(session);
  const on = room.phase === "countdown" || room.phase === "racing";
  const summedUp = matchOutcome(session) || (session.racer ? outcome(everyone) : tr("Lobby"));
  const title = on ? raceTitle(session, everyone) : summedUp;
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
      !on && storyOf(everyone, race.story),
      session.isHost &&
        room.phase === "racing" &&
        button(tr("End the race"), () => page.open(askToEndRace(page)), { icon: "flag" }),
    );
  const columns = [
    [
      scoreboard(session, 4),
      !race && session.isHost && panel(tr("Invite your friends"), ...invitation(page)),
      session.isHost && handicapOffer(page, room),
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

/** @param {Session} session @param {Entry[]} everyone */
function raceTitle(session, everyone) {
  const own = everyone.find(({ isMe }) => isMe);
  if (session.seat?.watcher) return tr("A race is on");
  if (!own) return tr("A race is on. You play in the next one.");
  return own.state === "finished"
    ? tr("You finished {place}", { place: ordinal(own.place) })
    : tr("The others are still racing");
}

/** @param {Page} page @param {Session} session @param {Room} room */
function players(page, session, room) {
  const line = (/** @type {Seat} */ seat) => {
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

/** @param {Seat} seat @param {Room} room */
function seatState(seat, room) {
  if (seat.away) return h("span.state.bad", {}, tr("Away"));
  if (seat.watcher) return h("span.state.muted", {}, tr("Watching"));
  if (seat.ready) return h("span.state.good", {}, icon("check"), tr("Ready"));
  return h("span.state.muted", {}, seat.player !== room.host && tr("Not ready"));
}

/** @param {Page} page @param {Session} session @param {Room} room */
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
    page.visit.ask({ type: "configure", deal: null, grade: null, rules: {} });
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
 * @param {Page} page @param {Session} session @param {Room} room */
function footer({ visit }, session, room) {
  const { race, phase } = room;
  const { ready, watcher } = session.seat ?? {};
  const names = (/** @type {Seat[]} */ seats) =>
    dotted(
      [
        ...seats.slice(0, MOST_NAMES).map(({ name }) => isolated(name)),
        seats.length > MOST_NAMES && `+${seats.length - MOST_NAMES}`,
      ],
      ", ",
    );
  const waiting = names(
    room.seats.filter(({ player }) => player !== session.player && room.awaited?.includes(player)),
  );
  const asking = names(room.seats.filter((seat) => seat.ready && !seat.bot));
  const present = room.seats.filter((seat) => !(seat.watcher || seat.away));
  const lacksRival = Boolean(race && room.match) && present.length < 2;
  const matchIsOn = matchWinner(room) === undefined;
  let status = !race && !session.isHost && tr("The host starts the race.");
  if (race && !ready && asking) status = tr("Ready for more: {names}", { names: asking });
  if (lacksRival) status = tr("The next race waits for a rival.");
  if ((ready || lacksRival) && waiting)
    status = tr("The next race waits for {names}", { names: waiting });
  if (phase === "dealing") status = tr("Finding a deal…");

  const canStart =
    session.isHost && (phase === "lobby" || phase === "results") && !(lacksRival && matchIsOn);
  const getReady = () =>
    visit.ask(race ? { type: "rematch", race: race.number } : { type: "ready" });
  const nextInMatch = matchIsOn ? tr("Next race") : tr("New match");
  const again = room.match ? nextInMatch : tr("Rematch");
  const readiness = ready
    ? button(tr("Not ready after all"), () => visit.ask({ type: "ready", ready: false }))
    : button(session.racer ? again : tr("I am ready"), getReady, {
        icon: session.racer ? "restart" : "check",
        class: !worthWatching(session) && "primary",
      });
  const start = button(
    race ? tr("Start now") : tr("Start the race"),
    () => visit.ask({ type: "start" }),
    { icon: "play", class: (!race || watcher) && "primary" },
  );
  return [
    status && h("p.muted", {}, status),
    !watcher && (race || !session.isHost) && readiness,
    canStart && start,
  ];
}

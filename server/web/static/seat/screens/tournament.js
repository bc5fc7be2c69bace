// A tournament, for anyone who is not at the table: their own heat, and the standings.

import { now } from "../../common/clock.js";
import { describeHandicap } from "../../common/handicaps.js";
import { absenceText, placeInClass, resultTexts } from "../../common/racers.js";
import { namesOf } from "../../common/rounds.js";
import { h } from "../../common/ui/markup.js";
import { button, named, panel, playerLine } from "../../common/ui/parts.js";
import { shareButton } from "../../common/ui/sharing.js";
import { clockText, decimal, joined, say, tr } from "../../common/words.js";
import { lessonButton } from "./lesson.js";
import { timeLeft } from "./race_text.js";
import { raceButtons, roomPage, whileWaiting } from "./room.js";
import { liveResults } from "./standings.js";

/** @import { Result, Round, StandingsRow, TournamentView } from "../../common/protocol.js" */
/** @import { Session } from "../network/session.js" */
/** @import { RoomScreens, Page, Screen } from "./screen.js" */

const points = (/** @type {unknown} */ figure) => decimal(Math.round(Number(figure) * 100) / 100);

/** Which of its heats the player is in, or -1. @param {Round} round @param {number} player */
function heatOf({ heats }, player) {
  return heats.findIndex((heat) => heat.some((result) => result.player === player));
}

/** @param {TournamentView} event @returns {RoomScreens} */
export function atTournament(event) {
  return {
    screen: (page, session) => tournament(page, session, event),
    buttons: roundButtons,
    waitsFor: (session) => joined([say(event.summary.headline), when(session, event)]),
  };
}

/** @param {Page} page @param {Session} session @param {TournamentView} event @returns {Screen} */
function tournament(page, session, event) {
  const { plan, next, announcement } = event.tournament;
  const closed = session.status === "ended";
  const cutShort = closed && next !== null; // so nothing that was said of what is next holds
  const asking = Boolean(session.seat?.asks_to_enter && next);
  let title = asking ? tr("Waiting for the organiser") : say(event.summary.headline);
  if (cutShort) title = tr("The tournament is over.");
  const header = {
    above: plan.title || tr("Tournament"),
    title,
    below: cutShort ? "" : joined((session.prospects.lines ?? []).map(say)),
  };
  const notice = announcement && h("p.announcement", { dir: "auto" }, announcement);
  const practice = next && !closed && whileWaiting(page, session);
  const own = [who(page, session, event), practice, ...heats(page, session, event)];
  const table = standings(page, session, event);
  const first = [notice, lessonButton(page, session)];
  const columns = next && !closed ? [[...first, ...own], [table]] : [[...first, table], own];
  let last = asking ? [h("p", {}, keepOpen())] : footer(page, session, event);
  if (closed) last = [h("p", {}, tr("The room has closed."))];
  return { name: "tournament", title, content: roomPage(page, session, header, columns, last) };
}

const keepOpen = () => tr("Keep this page open, and your screen on.");

/** @param {StandingsRow} row @param {boolean} isPlaced */
function classOf(row, isPlaced) {
  const name = row.class_name;
  return (isPlaced && placeInClass(row)) || (name && tr("Class: {name}", { name }));
}

/** Whose seat this is, since a name is one tap from the next, and a device may go round.
 * @param {Page} page @param {Session} session @param {TournamentView} event */
function who({ visit }, { seat, room, prospects, status }, { tournament }) {
  const row = tournament.standings.find(({ player }) => player === seat?.player);
  if (!seat || !room || !(row || seat.asks_to_enter) || status === "ended") return null;
  const handicap = tournament.next && describeHandicap(seat.handicap, room.settings.rules);
  const note = joined([
    row && classOf(row, false),
    handicap && tr("Your handicap: {text}", { text: handicap }),
  ]);
  // Once a round is played the standings show the name, unless the device goes round.
  const needsName = tournament.next && (tournament.plan.in_turns || !tournament.played.length);
  if (row && !(needsName || note || prospects.may_be_another)) return null;
  return h(
    "div.panel.who",
    {},
    named(seat, note, false),
    prospects.may_be_another &&
      button(tr("Not you?"), () => visit.backToTheList({ borrowed: false })),
  );
}

/** The one that is on; or those to come that concern the guest, and the last.
 * @param {Page} page @param {Session} session @param {TournamentView} event */
function heats(page, session, event) {
  const { plan, next, later, played, status } = event.tournament;
  const isOwn = (/** @type {Round} */ round) => heatOf(round, session.player) >= 0;
  const show = (/** @type {Round | false | null | undefined} */ round) =>
    round && ownHeat(session, event, round);
  if (session.status === "ended") return [show(played.at(-1))];
  if (next && status === "running" && session.room?.phase !== "dealing") {
    const race = [...raceButtons(page, session), liveResults(session)];
    return [panel(say(event.summary.headline), ...race), show(later[0])];
  }
  const everyoneRaces =
    next?.heats[0].length ===
    event.tournament.standings.filter(({ state }) => state === "in").length;
  const drawn = next && (plan.in_turns || next.kind === "final" || !everyoneRaces);
  const ownLast = plan.in_turns && next && played.filter(isOwn).at(-1);
  return [show(drawn && next), show(later.find(isOwn)), show(ownLast || played.at(-1))];
}

/** @param {Session} session @param {TournamentView} event */
function when(session, { tournament: { status } }) {
  if (status === "running")
    return session.room?.phase === "dealing" ? tr("Finding a deal…") : timeLeft(session);
  if (session.nextRoundAt === null) return say(session.prospects.waiting);
  const seconds = Math.max(Math.ceil((session.nextRoundAt - now()) / 1000), 0);
  return tr("Starts in {time}", { time: clockText(seconds) });
}

/** @param {Page} page @param {Session} session @param {TournamentView} event */
function footer(page, session, event) {
  const waiting = when(session, event);
  const { can_pass_on: spare, races_again: toRace } = session.prospects;
  const advice = spare ? tr("You stay entered, and your results are kept.") : toRace && keepOpen();
  return [
    waiting && h("p", {}, waiting, advice && h("small", {}, h("br"), advice)),
    ...roundButtons(page, session),
  ];
}

/** What the guest can do for the next round to start. @param {Page} page @param {Session} session */
function roundButtons({ visit }, session) {
  const { next, status } = session.event?.tournament ?? {};
  return [
    session.prospects.can_pass_on &&
      button(tr("Pass this device on"), () => visit.backToTheList({ borrowed: true }), {
        icon: "people",
        class: "primary",
      }),
    session.isHost &&
      next &&
      status !== "running" &&
      button(tr("Start the round"), () => visit.ask({ type: "start" }), {
        icon: "play",
        class: "primary",
      }),
  ];
}

/** Nothing if the guest was in none of several.
 * @param {Session} session @param {TournamentView} event @param {Round} round */
function ownHeat({ player, room }, event, round) {
  const at = round.heats.length > 1 ? heatOf(round, player) : 0;
  const heat = round.heats[at];
  if (!heat || !room) return null;
  const names = new Map(event.tournament.standings.map((row) => [row.player, row.name]));
  const seats = new Map(room.seats.map((seat) => [seat.player, seat]));
  const [isPlayed, texts] = [round.race !== null, resultTexts(heat)];
  const line = (/** @type {Result} */ result, /** @type {number} */ index) => {
    const { player: entrant, place, advanced, corrected } = result;
    const seat = seats.get(entrant);
    const note = joined([
      advanced && round.kind !== "final" && tr("Goes on"),
      corrected && tr("Corrected"),
      describeHandicap(isPlayed ? result.handicap : seat?.handicap, room.settings.rules),
      !isPlayed && absenceText(seat?.presence),
    ]);
    return playerLine(
      entrant === player,
      isPlayed && (place ?? null),
      named({ name: names.get(entrant) ?? "" }, note, entrant === player),
      h("span.state", {}, joined([texts[index].figure, texts[index].remark])),
    );
  };
  const { whole, heats: heatNames } = namesOf(event, round);
  return panel(joined([say(whole), say(heatNames[at])]), h("ul.players", {}, ...heat.map(line)));
}

/** @param {Page} page @param {Session} session @param {TournamentView} event */
function standings(page, session, { tournament, summary, finalists = 0 }) {
  const { standings: rows, played, status, plan, next } = tournament;
  const seats = new Map(session.room?.seats.map((seat) => [seat.player, seat]));
  const isOn = next !== null && session.status !== "ended";
  const showsPresence = isOn && !plan.in_turns; // in turns, most have no device just now
  const absence = (/** @type {StandingsRow} */ row) => absenceText(seats.get(row.player)?.presence);
  const columns = (/** @type {string} */ role) =>
    summary.columns.filter((one) => one.role === role);
  // Those with labels say how far each came in a bracket, for which the places are enough.
  const stages = columns("stage").filter(({ cells }) => !cells.some(([, , label]) => label));
  const figures = played.length ? [...columns("total"), ...stages] : [];
  const line = (/** @type {StandingsRow} */ row, /** @type {number} */ index) => {
    const [seat, isMe] = [seats.get(row.player), row.player === session.player];
    const scores = columns("points").map(({ cells }) => {
      const [figure, struck] = cells[index];
      return struck ? `(${points(figure)})` : points(figure);
    });
    const note = joined([
      scores.length > 1 && scores.join(" + "),
      row.reached && summary.finalists.includes(row.player) && say(summary.finalists_are),
      classOf(row, summary.places[index] !== null),
      say(summary.remarks[index]) || (showsPresence && absence(row)),
    ]);
    return playerLine(
      isMe,
      played.length > 0 && summary.places[index],
      named({ name: row.name, bot: seat?.bot, colour: seat?.colour }, note, isMe),
      ...figures.map(({ cells }) => {
        const [figure] = cells[index];
        return h("span.state.total", {}, figure !== null && points(figure));
      }),
    );
  };
  const here = rows.filter((row) => !absence(row)).length;
  const heading = status === "finished" ? tr("Final standings") : tr("Standings");
  return panel(
    played.length ? heading : tr("Entrants"),
    finalists > 0 &&
      isOn &&
      next.kind === "round" &&
      h("p.muted", {}, tr("The best {count} reach the final.", { count: finalists })),
    showsPresence && h("p.muted", {}, tr("{here} of {count} here", { here, count: rows.length })),
    figures.length > 1 &&
      h("p.headings.muted", {}, ...figures.map(({ brief }) => h("span", {}, say(brief)))),
    h("ul.players", { class: figures.length > 1 && "in-columns" }, ...rows.map(line)),
    shareButton(page, summary.for_chat),
    session.status !== "ended" &&
      h("a.button", { href: page.visit.standingsUrl, target: "_blank" }, tr("Open the big screen")),
  );
}

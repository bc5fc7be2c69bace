// A tournament, for anyone who is not at the table: their own heat first, and then the standings.

import { roundName } from "../../common/rounds.js";
import { decimal, tr } from "../../common/words.js";
import { h } from "../markup.js";
import { button, named, panel, playerLine } from "./parts.js";
import { dotted } from "./race_text.js";
import { raceButtons, roomPage } from "./room.js";
import { decimalsFor, liveEntries, resultsList, stateOf } from "./standings.js";
import { headline, prospects, remark, when } from "./tournament_text.js";

/** @import { Result, Round, Row } from "../../common/tournament.js" */
/** @import { Session } from "../network/session.js" */
/** @import { TournamentView } from "../protocol.js" */
/** @import { Page, Screen } from "./screen.js" */

const points = (/** @type {number} */ figure) => decimal(Math.round(figure * 100) / 100);

/** @param {Page} page @param {Session} session @param {TournamentView} event @returns {Screen} */
export function tournament(page, session, event) {
  const { plan, next, played, announcement, status } = event.tournament;
  const title = headline(event);
  const header = {
    above: plan.title || tr("Tournament"),
    title,
    below: dotted(prospects(session, event)),
  };
  const running = status === "running" && session.room?.phase !== "dealing";
  const last = played.at(-1);
  const rounds = [
    announcement && h("p.announcement", { dir: "auto" }, announcement),
    running &&
      next &&
      panel(
        roundName(next, event.rounds_planned),
        ...raceButtons(page, session),
        resultsList(liveEntries(session)),
      ),
    !running && next && next.heats.length > 1 && ownHeat(session, event, next),
    !running && last && ownHeat(session, event, last),
  ];
  const waiting = when(session, event);
  const toRace = event.tournament.standings.some(
    ({ player, state }) => player === session.player && state === "in",
  );
  const start = () => page.visit.ask({ type: "start" });
  const footer = [
    waiting &&
      h(
        "p",
        {},
        waiting,
        toRace && h("small", {}, h("br"), tr("Keep this page open, and your screen on.")),
      ),
    session.isHost &&
      next &&
      status !== "running" &&
      button(tr("Start the round"), start, { icon: "play", class: "primary" }),
  ];
  const columns = [rounds, [standings(page, session, event)]];
  return { name: "tournament", title, content: roomPage(page, session, header, columns, footer) };
}

/** Nothing if the guest was in none of several.
 * @param {Session} session @param {TournamentView} event @param {Round} round */
function ownHeat({ player }, { tournament, rounds_planned: planned }, round) {
  const { heats } = round;
  const at =
    heats.length > 1
      ? heats.findIndex((heat) => heat.some((result) => result.player === player))
      : 0;
  if (!heats[at]) return null;
  const names = new Map(tournament.standings.map((row) => [row.player, row.name]));
  const isPlayed = tournament.played.includes(round);
  const decimals = decimalsFor(
    heats[at].flatMap(({ standing }) =>
      standing?.[4] === "finished" ? [{ ms: standing[3] }] : [],
    ),
  );
  const line = (/** @type {Result} */ { player: who, place, standing, advanced, corrected }) => {
    const [, up, , ms, state] = standing ?? [];
    const figure =
      state &&
      dotted([state !== "finished" && String(up), stateOf({ state, ms: ms ?? 0 }, decimals)]);
    const note = dotted([advanced && tr("Goes through"), corrected && tr("Corrected")]);
    return playerLine(
      who === player,
      isPlayed && (place ?? null),
      named({ name: names.get(who) ?? "" }, note, who === player),
      h("span.state", {}, figure || (isPlayed && !place && tr("No-show"))),
    );
  };
  const heading = dotted(
    [roundName(round, planned), heats.length > 1 && tr("heat {number}", { number: at + 1 })],
    ", ",
  );
  return panel(heading, h("ul.players", {}, ...heats[at].map(line)));
}

/** @param {Page} page @param {Session} session @param {TournamentView} event */
function standings({ visit }, session, { tournament: { standings: rows, played, status } }) {
  const seats = new Map(session.room?.seats.map((seat) => [seat.player, seat]));
  const line = (/** @type {Row} */ row) => {
    const [seat, isMe] = [seats.get(row.player), row.player === session.player];
    const presence = !seat || seat.expected ? tr("Not here") : seat.away && tr("Away");
    const scores = row.points.map((figure, at) =>
      row.discarded.includes(at) ? `(${points(figure)})` : points(figure),
    );
    const settled = status === "finished" && ["in", "out"].includes(row.state);
    const note = dotted([
      scores.length > 1 && scores.join(" + "),
      !settled && (remark(row) || presence),
    ]);
    return playerLine(
      isMe,
      played.length > 0 && row.place,
      named({ name: row.name, bot: seat?.bot, colour: seat?.colour }, note, isMe),
      row.total !== null && played.length > 0 && h("span.state.total", {}, points(row.total)),
    );
  };
  const here = rows.filter(({ player }) => seats.get(player) && !seats.get(player)?.away).length;
  const heading = status === "finished" ? tr("Final standings") : tr("Standings");
  return panel(
    played.length ? heading : tr("Entrants"),
    status !== "finished" &&
      h("p.muted", {}, tr("{here} of {count} here", { here, count: rows.length })),
    h("ul.players", {}, ...rows.map(line)),
    h("a.button", { href: visit.standingsUrl, target: "_blank" }, tr("Open the big screen")),
  );
}

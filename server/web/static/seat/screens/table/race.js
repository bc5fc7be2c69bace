// The table during a race.

import { now } from "../../../common/clock.js";
import { describeHandicap } from "../../../common/handicaps.js";
import { preferences } from "../../../common/persistence.js";
import { h } from "../../../common/ui/markup.js";
import { button } from "../../../common/ui/parts.js";
import { clockText, finishText, joined, ordinal, say, tr, trn } from "../../../common/words.js";
import { current } from "../../game/game.js";
import { emptyTable, isWon, runLimit } from "../../game/rules.js";
import { arrangementFor } from "../../table/layout.js";
import { phraseButtons } from "../chat.js";
import { askToGiveUp } from "../dialogs.js";
import { scoreboard } from "../match.js";
import { describeVariant, timeLeft, timeUsed } from "../race_text.js";
import { lane, liveLines, nearest, spoken } from "../standings.js";
import { celebration, cheer, counters, tools } from "./playing.js";

/** @import { Session } from "../../network/session.js" */
/** @import { Arrangement } from "../../table/layout.js" */
/** @import { Page, Screen } from "../screen.js" */
/** @import { RacerLine } from "../standings.js" */

/** The screen's, as if the text had its usual size. */
function usableHeight() {
  return innerHeight / (preferences.largeText ? 1.25 : 1);
}

/** How many lanes there is room for. @param {Arrangement} arrangement */
function laneCount(arrangement) {
  const height = usableHeight();
  if (arrangement === "upright") return height < 620 ? 2 : 4;
  return Math.max(
    Math.floor(arrangement === "roomy" ? (height - 520) / 50 : (height - 190) / 34),
    2,
  );
}

/** @param {Session} session @param {RacerLine[]} everyone @param {Arrangement} arrangement */
export function lanes(session, everyone, arrangement) {
  const shown = nearest(everyone, laneCount(arrangement));
  // Two stand side by side, and keep the sides that they have in a match's score.
  if (arrangement === "upright" && everyone.length === 2 && shown[1].player === session.player)
    shown.reverse();
  return h(
    "ul.lanes",
    { "aria-label": session.ranking.by_cards ? tr("If it ended now") : tr("Standings") },
    ...shown.map((line) => h("li", {}, lane(line, everyone))),
  );
}

/** Otherwise they are in the menu. @param {Arrangement} arrangement */
function hasRoomForPhrases(arrangement) {
  return arrangement !== "sideways" && usableHeight() >= 620;
}

/** @param {Page} page @param {Session} session @param {() => void} moveOn From a win.
 * @returns {Screen} */
export function race(page, session, moveOn) {
  const { table } = page;
  const { game, race: view, canPlay } = session;
  const position = game ? current(game).position : emptyTable(session.rules);
  const arrangement = arrangementFor(innerWidth, innerHeight);
  const everyone = liveLines(session);
  const own = everyone.find(({ isMe }) => isMe);
  const title = raceName(session);
  const win = own?.state === "finished" && winOf(own, session.isDaily);
  const giveUp = () => page.open(askToGiveUp(page));

  const content = h(
    "main.table",
    { "data-arrangement": arrangement, class: isWon(position) && "won" },
    h("h1", { tabindex: -1 }, title),
    table.board.root,
    h(
      "div.clock",
      {},
      h(
        "p",
        {},
        h(
          "b.time",
          { role: "timer" },
          own?.state === "finished" ? finishText(own.ms) : timeUsed(session),
        ),
        h("span.left", {}, canPlay && timeLeft(session)),
      ),
      counters(game),
    ),
    scoreboard(session, 2),
    lanes(session, everyone, arrangement),
    hasRoomForPhrases(arrangement) && session.hasChat && phraseButtons(page),
    ...tools(page, table, canPlay ? game : null, {
      undo: Boolean(view?.settings.undo),
      more:
        arrangement === "roomy" && button(tr("Give up"), giveUp, { icon: "flag", usable: canPlay }),
    }),
    !game && countdown(session),
    win && celebration(win, button(tr("See the results"), moveOn)),
    session.status === "reconnecting" && h("p.flag", {}, cutOffNotice(page, isWon(position))),
  );
  const afterwards = () => {
    table.show(position, canPlay, arrangement);
    if (game && win) cheer(game, win);
  };
  return { name: `race ${view?.number}`, title, content, afterwards, table };
}

/** As the server has timed and placed it. @param {RacerLine} own
 * @param {boolean} soFar Others may yet play. */
function winOf({ place, ms, moves }, soFar) {
  let title = tr("All the cards are up.");
  if (place && soFar) title = tr("{place} so far today", { place: ordinal(place) });
  else if (place === 1) title = tr("You won!");
  else if (place) title = tr("You finished {place}", { place: ordinal(place) });
  return { title, time: finishText(ms), note: trn("{count} move", "{count} moves", moves) };
}

/** @param {Page} page @param {boolean} won */
function cutOffNotice({ visit }, won) {
  if (won) return tr("Reconnecting, to send your finish…");
  return visit.connection?.trouble
    ? tr("No answer from the host. Still trying…")
    : tr("Reconnecting… Play on.");
}

/** @param {Session} session */
function raceName({ event, race: view, game, isDaily }) {
  if (event?.tournament.status === "running") return say(event.summary.headline);
  if (!game) return tr("Get ready");
  if (isDaily) return tr("Today's race");
  return view?.deal
    ? tr("Deal {number}", { number: view.deal })
    : tr("Race {number}", { number: view?.number ?? 1 });
}

/** @param {Session} session */
function countdown(session) {
  const { racer, race: view } = session;
  const seconds = Math.ceil((racer?.handicap?.delay ?? 0) - session.clock(now()) / 1000);
  const notes = view
    ? [
        describeHandicap(racer?.handicap, view.settings.rules),
        describeVariant(view.settings.rules),
        !view.settings.undo && tr("no undo"),
        ...(session.prospects.lines ?? []).map(say),
      ]
    : [];
  return h(
    "div.countdown",
    {},
    h("p", {}, tr("Get ready")),
    h("b", {}, seconds < 60 ? String(Math.max(seconds, 1)) : clockText(seconds)),
    h("p.muted", {}, joined(notes)),
  );
}

/** For one who cannot glance at the clock and the lanes. @param {Session} session */
export function raceReport(session) {
  const limit =
    session.game && `${tr("Cards at once")} ${runLimit(current(session.game).position)}`;
  return joined(
    [timeUsed(session), timeLeft(session), limit, ...nearest(liveLines(session), 4).map(spoken)],
    ". ",
  );
}

// A room of friends, for anyone who is not at the table: the results, who is here, and the start.

import { describeHandicap } from "../../common/handicaps.js";
import { matchWinner } from "../../common/racers.js";
import { notify } from "../../common/ui/announcing.js";
import { confirm, frame } from "../../common/ui/dialog_frame.js";
import { h } from "../../common/ui/markup.js";
import { button, icon, named, panel } from "../../common/ui/parts.js";
import { forgetWhatWasCopied, linkToPassOn, shareButton } from "../../common/ui/sharing.js";
import { joined, say, tr, trn } from "../../common/words.js";
import { dealProblem } from "../setup/deal.js";
import { raceSetup } from "../setup/panel.js";
import { chat } from "./chat.js";
import { askToEndRace, askToRemove } from "./dialogs.js";
import { lessonButton } from "./lesson.js";
import { scoreboard, suggestedHandicap } from "./match.js";
import { timeLeft, timeUsed } from "./race_text.js";
import { raceButtons, roomPage, whileWaiting, worthWatching } from "./room.js";
import { liveLines, resultsList } from "./standings.js";
import { storyOf } from "./story.js";

/** @import { Session } from "../network/session.js" */
/** @import { Request, RoomView, SeatView } from "../../common/protocol.js" */
/** @import { RoomScreens, Page, Screen } from "./screen.js" */
/** @import { Dialog } from "../../common/ui/page.js" */

let hasBeenAGuest = false;

/** @type {RoomScreens} */
export const FRIENDS = { screen: lobby, buttons: startButtons, waitsFor };

/** @param {Page} page @param {Session} session @param {RoomView} room @returns {Screen} */
function lobby(page, session, room) {
  const { race } = room;
  const { waiting } = session.friendly;
  const everyone = liveLines(session);
  const on = room.phase === "countdown" || room.phase === "racing";
  const concernsTheGuest = on || session.racer || matchWinner(room) !== undefined;
  const title = (concernsTheGuest && say(session.friendly.title)) || tr("Lobby");
  const above = joined([
    tr("Room {code}", { code: page.visit.code }),
    race?.deal && tr("Deal {number}", { number: race.deal }),
  ]);
  const below = on ? joined([timeUsed(session), timeLeft(session)]) : "";
  const results =
    race &&
    panel(
      tr("Race {number}", { number: race.number }),
      ...raceButtons(page, session),
      resultsList(everyone),
      !on && storyOf(everyone, race),
      shareButton(page, session.friendly.for_chat),
      session.isHost &&
        room.phase === "racing" &&
        button(tr("End the race"), () => page.open(askToEndRace(page)), { icon: "flag" }),
    );
  const columns = [
    [
      Boolean(on || room.match?.wins.length) && scoreboard(session, 4),
      lessonButton(page, session),
      isInviting(page, session) && panel(tr("Invite your friends"), ...invitation(page)),
      page.visit.club &&
        room.seats.length === 1 &&
        h("p.panel", {}, tr("The others see this race on the club's page, and join with one tap.")),
      session.isHost && suggestedHandicap(page, room),
      results,
      !isInviting(page, session) && whileWaiting(page, session),
      players(page, session, room),
      isInviting(page, session) && whileWaiting(page, session),
    ],
    [raceSetup(page, session, room), chat(page, session)],
  ];
  const content = roomPage(page, session, { above, title, below }, columns, [
    waiting && h("p.muted", {}, say(waiting)),
    ...startButtons(page, session),
  ]);
  const afterwards = () => {
    const log = document.querySelector(".chat");
    const latest = String(session.chat.heard);
    if (!(log instanceof HTMLElement) || log.dataset.latest === latest) return;
    [log.dataset.latest, log.scrollTop] = [latest, log.scrollHeight];
  };
  return { name: "lobby", title, content, afterwards };
}

/** @param {Page} page */
function invitation(page) {
  const text = tr("Join the race: solitaire, with the same cards for all. Nothing to install.");
  return linkToPassOn(page, `${page.visit.pageUrl}/play`, { text, qrCode: page.visit.qrCodeUrl });
}

/** @param {Page} page @returns {Dialog} */
function invitePage(page) {
  forgetWhatWasCopied();
  return () => frame(page, tr("Invite"), ...invitation(page));
}

/** Until the first race, that is the host's first job, unless a club's home shows the way.
 * @param {Page} page @param {Session} session */
function isInviting({ visit }, session) {
  return session.isHost && !session.race && !visit.club;
}

/** @param {Page} page @param {Session} session @param {RoomView} room */
function players(page, session, room) {
  const line = (/** @type {SeatView} */ seat) => {
    const isMe = seat.player === session.player;
    const score =
      room.race && !seat.watcher && !room.match && trn("{count} pt", "{count} pt", seat.score ?? 0);
    const note = joined([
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
      !isInviting(page, session) &&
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
  if (seat.away) return h("span.state.bad", {}, tr("Not connected"));
  if (seat.watcher) return h("span.state.muted", {}, tr("Watching"));
  if (seat.ready) return h("span.state.good", {}, icon("check"), tr("Ready"));
  return h("span.state.muted", {}, seat.player !== room.host && tr("Not ready"));
}

/** What the guest can do for the next race to start. The last button keeps its place and its
 * meaning when the host's part passes to them. @param {Page} page @param {Session} session */
function startButtons(page, session) {
  const { visit } = page;
  const { race } = session;
  const { ready, watcher } = session.seat ?? {};
  const { again, can_start: canStart } = session.friendly;
  const askUnlessMistyped = (/** @type {Request} */ request) => {
    const problem = session.isHost && session.room && dealProblem(session.room);
    return problem ? notify(problem) : visit.ask(request);
  };
  const hasCompany = session.room?.seats.some(
    (seat) => seat.player !== session.player && !seat.away,
  );
  const askIfAlone = (/** @type {Request} */ request) => {
    const send = () => askUnlessMistyped(request);
    const text = tr("Nobody else is here. Whoever comes later must wait for the next race.");
    if (hasCompany || !canStart) send();
    else page.open(confirm(page, tr("Race alone?"), text, tr("Start"), send));
  };
  const getReady = () =>
    race
      ? askIfAlone({ type: "rematch", race: race.number })
      : askUnlessMistyped({ type: "ready" });
  const readiness = ready
    ? button(tr("Not ready after all"), () => visit.ask({ type: "ready", ready: false }), {
        key: "ready",
      })
    : button(say(again) || tr("I am ready"), getReady, {
        key: "ready",
        icon: session.racer ? "restart" : "check",
        class: !worthWatching(session) && (race || !canStart) && "primary",
      });
  const start = button(
    race ? tr("Start now") : tr("Start the race"),
    () => askIfAlone({ type: "start" }),
    // For one who is alone, the invite is the thing to press.
    { key: "start", icon: "play", class: (!race || watcher) && hasCompany && "primary" },
  );
  hasBeenAGuest ||= !session.isHost;
  // After a race the host asks for the next as all do, and only then may stop waiting.
  return [
    canStart && (!race || ready || watcher) && start,
    !watcher && (race || hasBeenAGuest) && readiness,
  ];
}

/** @param {Session} session */
function waitsFor({ friendly, room, race }) {
  const count = room?.seats.filter(({ watcher }) => !watcher).length ?? 0;
  const isOn = room?.phase === "countdown" || room?.phase === "racing";
  const [present, waiting] = [tr("Players: {count}", { count }), say(friendly.waiting)];
  if (!race) return joined([present, waiting]);
  return waiting || (isOn ? tr("A race is on") : present);
}

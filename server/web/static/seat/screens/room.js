// What the lobby and a tournament share: the frame, and the ways to the boards, to a warm-up and
// back to the club.

import { find } from "../../common/dom.js";
import { prefer, preferences } from "../../common/persistence.js";
import { explain } from "../../common/refusal_text.js";
import { h } from "../../common/ui/markup.js";
import { button, icon, panel } from "../../common/ui/parts.js";
import { tr } from "../../common/words.js";
import { askToLook, menu } from "./dialogs.js";
import { tooLateText } from "./race_text.js";
import { closestFight } from "./standings.js";

/** @import { Child } from "../../common/ui/markup.js" */
/** @import { Session } from "../network/session.js" */
/** @import { Page } from "./screen.js" */

/** @param {Page} page @param {Session} session
 * @param {{above: string, title: string, below: string}} header
 * @param {Child[][]} columns One after the other on a phone. @param {Child[]} footer */
export function roomPage(page, session, { above, title, below }, columns, footer) {
  const cutOff = session.status === "reconnecting";
  const tooLate = session.tooLateFor === session.race?.number;
  return h(
    "main.room",
    {},
    !session.isDaily && page.visit.club && h("nav", {}, backToTheClub(page, "quiet")),
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("p.muted", { dir: "auto" }, above),
        h("h1", { tabindex: -1 }, title),
        h("p", {}, below),
      ),
      button(tr("Menu"), () => page.open(menu(page)), { icon: "menu", class: "wordless" }),
    ),
    tooLate && h("div.too-late", {}, h("p.panel.bad", {}, tooLateText())),
    h("div.columns", {}, ...columns.map((panels) => h("div", {}, ...panels))),
    (cutOff || footer.some(Boolean)) &&
      h("footer", {}, cutOff && h("p.bad", {}, icon("warning"), whyCutOff(page)), ...footer),
  );
}

/** Nothing unless the guest came from a club's home. @param {Page} page @param {string} look */
export function backToTheClub({ visit }, look) {
  const { session } = visit;
  // Or the club would go on showing a race that has not begun, and that nobody is in.
  const isInALobby = session?.room && !(session.event || session.isDaily || session.room.race);
  const go = () => (isInALobby ? visit.leave() : visit.goToTheClub());
  return visit.club && button(tr("Back to the club"), go, { icon: "back", class: look });
}

/** @param {Page} page */
function whyCutOff({ visit }) {
  const code = visit.connection?.trouble;
  if (code === "unreachable" && location.protocol !== "https:")
    return tr("The host's computer does not answer. The room may have closed. Still trying…");
  return code ? explain({ code }) : tr("Reconnecting…");
}

/** People are. A rematch does not wait for bots. @param {Session} session */
export function worthWatching(session) {
  return session.canWatch && closestFight(session).some(({ bot }) => !bot);
}

/** For one who is not racing; nothing unless a race is on. @param {Page} page @param {Session} session */
export function raceButtons(page, session) {
  if (session.room?.phase !== "racing") return [];
  const [one, other] = closestFight(session);
  const look = () => {
    page.watched = one?.player ?? 0;
    page.draw();
  };
  const watch = () => (session.canPlayOn ? page.open(askToLook(page, look)) : look());
  const text = session.canWatch ? tr("Watch the race") : tr("Watchers see no cards");
  return [
    session.canWatch &&
      other &&
      h("p", {}, tr("The closest fight: {one} and {other}", { one: one.name, other: other.name })),
    button(text, watch, {
      icon: "eye",
      usable: session.canWatch,
      class: worthWatching(session) && "primary",
    }),
    session.canPlayOn &&
      button(tr("Play on after all"), () => page.visit.playOn(), { icon: "undo" }),
  ];
}

/** And for one who is new, the first steps. @param {Page} page @param {Session} session */
export function whileWaiting(page, session) {
  const { practice } = page;
  const warmUp =
    !session.isKeptWaiting && button(tr("Warm up"), () => practice.warmUp(), { icon: "deal" });
  if (!preferences.isNew) return warmUp;
  const decline = () => {
    prefer({ isNew: false });
    page.draw();
    find("h1").focus({ preventScroll: true }); // since the button that had it is gone
  };
  return panel(
    tr("New to Eight Off?"),
    button(tr("No thanks"), decline, { icon: "close", class: "wordless quiet decline" }),
    h(
      "div.buttons",
      {},
      button(tr("Learn it in a minute"), () => practice.goToStep(0), {
        icon: "hint",
        class: "learn",
      }),
      warmUp,
    ),
  );
}

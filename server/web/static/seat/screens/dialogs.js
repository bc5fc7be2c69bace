// The menu, and all that opens over a screen.

import { now } from "../../common/clock.js";
import { matchWinner } from "../../common/racers.js";
import { closeAnd, confirm, frame } from "../../common/ui/dialog_frame.js";
import { h } from "../../common/ui/markup.js";
import { button, languages, terms } from "../../common/ui/parts.js";
import { tr } from "../../common/words.js";
import { canUndo, current } from "../game/game.js";
import { rulesText } from "../practice/rules_text.js";
import { phraseButtons } from "./chat.js";
import { settingsPage } from "./preferences.js";
import { describeVariant } from "./race_text.js";
import { liveLines, previewedLines, resultsList } from "./standings.js";

/** @import { SeatView } from "../../common/protocol.js" */
/** @import { Dialog } from "../../common/ui/page.js" */
/** @import { Page } from "./screen.js" */

const ASK_MS = 1000; // for the order that would count, since the others play on meanwhile

/** @param {Page} page @returns {Dialog} */
export function menu(page) {
  const { visit, practice } = page;
  const opening = (
    /** @type {string} */ text,
    /** @type {string} */ icon,
    /** @type {(page: Page) => Dialog} */ dialog,
  ) => button(text, () => page.open(dialog(page)), { icon });
  return () => {
    const { session } = visit;
    const announcement = session?.isRacing && session.event?.tournament.announcement;
    const playing = session?.canPlay ?? false;
    const warmingUp = practice.isWarmingUp && practice.step === null;
    const [table, game] = warmingUp
      ? [practice.table, practice.game]
      : [page.table, session?.race?.settings.undo && session.game];
    const canRestart = Boolean(game && table.playable && canUndo(game));
    return frame(
      page,
      playing ? tr("The clock is running") : tr("Menu"),
      announcement && h("p.announcement", { dir: "auto" }, announcement),
      playing && session?.hasChat && phraseButtons(page, () => page.open(null)),
      h(
        "div.options",
        {},
        (playing || warmingUp) &&
          button(
            tr("Restart the deal"),
            closeAnd(page, () => table.restart()),
            {
              icon: "restart",
              usable: canRestart,
            },
          ),
        warmingUp &&
          button(
            tr("Another deal"),
            closeAnd(page, () => practice.dealAgain()),
            { icon: "deal" },
          ),
        playing && opening(tr("Give up"), "flag", askToGiveUp),
        session?.isHost &&
          session.room?.phase === "racing" &&
          opening(endText(page), "flag", askToEndRace),
        session?.event?.tournament.plan.in_turns &&
          session.event.tournament.next &&
          !(session.isRacing || session.isHost) &&
          button(tr("Pass this device on"), () => visit.backToTheList({ borrowed: true }), {
            icon: "people",
          }),
        opening(tr("How to play"), "help", rulesPage),
        opening(tr("Settings"), "settings", settingsPage),
        !session?.isDaily && opening(tr("Leave the room"), "back", askToLeave),
        session?.isDaily && playing && opening(tr("Back to the club"), "back", askToStepOut),
      ),
      languages(page),
    );
  };
}

/** For its key, which lies next to those of the cells. @param {Page} page */
export function askToRestart(page) {
  const text = tr("The cards go back to the start, and the clock runs on.");
  return confirm(page, tr("Restart the deal?"), text, tr("Restart"), () => page.table.restart());
}

/** @param {Page} page @param {() => unknown} look */
export function askToLook(page, look) {
  const text = tr("Once you have seen the others' cards, you cannot play on in this race.");
  return confirm(page, tr("Look at their cards?"), text, tr("Look"), look);
}

/** @param {Page} page */
export function askToGiveUp(page) {
  const ranked = tr(
    "You will be ranked by the cards that you have up, and then by who got there first.",
  );
  const standings = [...(page.visit.session?.standings.values() ?? [])];
  let afterwards = tr("You can take it back while the race is on, but the clock runs.");
  if (page.visit.session?.isDaily)
    afterwards = tr("This is your one attempt today, and you cannot take it back.");
  else if (standings.filter((standing) => standing[4] === "racing").length < 2)
    afterwards = tr("Nobody else is racing, so this ends the race.");
  const text = `${ranked} ${afterwards}`;
  return confirm(page, tr("Give up this race?"), text, tr("Give up"), () => page.visit.giveUp());
}

/** @param {Page} page */
function endText({ visit }) {
  const plan = visit.session?.event?.tournament.plan;
  if (!plan) return tr("End the race");
  return plan.in_turns ? tr("End the heat") : tr("End the round");
}

/** @param {Page} page */
export function askToEndRace(page) {
  const text = tr(
    "What can go straight up is sent there. Then the most cards up wins, and among equals whoever got there first.",
  );
  const { session } = page.visit;
  const race = session?.race?.number ?? 0;
  const end = () => page.visit.ask({ type: "end_race", race });
  let askAt = -Infinity;
  if (session) session.endPreview = null;
  const order = () => {
    if (!session) return null;
    if (session.room?.phase !== "racing") queueMicrotask(() => page.open(null));
    else if (now() >= askAt && session.request({ type: "preview_end", race }))
      askAt = now() + ASK_MS;
    const { endPreview } = session;
    // Unseen lines hold the room for it meanwhile, so that no button moves under a finger.
    const lines = endPreview ? previewedLines(session, endPreview) : liveLines(session, true);
    return h(
      "div.end-preview",
      { tabindex: 0, class: !endPreview && "awaited" },
      h("h3", {}, tr("If it ended now")),
      resultsList(lines),
    );
  };
  return () => confirm(page, tr("End it now?"), text, endText(page), end, order())();
}

/** @param {Page} page @param {SeatView} seat */
export function askToRemove(page, { name, player }) {
  const text = tr("{name} will have to leave the room.", { name });
  return confirm(page, tr("Remove this player?"), text, tr("Remove"), () =>
    page.visit.ask({ type: "remove", player }),
  );
}

/** @param {Page} page */
function askToLeave(page) {
  const { session } = page.visit;
  let text = tr("The others play on without you.");
  if (session?.seat?.score && matchWinner(session.room) === undefined)
    text = tr("The others play on without you, and you lose your score.");
  if (session?.event)
    text = tr("Your results are kept. Join again under the same name to play on.");
  else if (session?.isRacing)
    text = tr("You give up this race, and the others play on without you.");
  return confirm(page, tr("Leave the room?"), text, tr("Leave"), () => page.visit.leave());
}

/** Of a daily race, whose attempt goes on. @param {Page} page */
function askToStepOut(page) {
  const text = tr("The clock runs on. You can come back and play on until the time is up.");
  return confirm(page, tr("Leave the table?"), text, tr("Leave"), () => page.visit.goToTheClub());
}

/** Of the game on the table, or else of the guest's next race. @param {Page} page
 * @returns {Dialog} */
function rulesPage(page) {
  const { visit, practice } = page;
  return () => {
    const { session } = visit;
    if (!session) return [];
    const onTable = practice.isWarmingUp && practice.game && current(practice.game).position;
    const rules = onTable ? onTable.rules : session.rules;
    const variant = describeVariant(rules);
    const learn = closeAnd(page, () => practice.goToStep(0));
    return frame(
      page,
      tr("How to play"),
      variant && h("p.accent", {}, tr("Your game differs: {variant}.", { variant })),
      !(session.isRacing || session.status === "ended") &&
        button(tr("Learn it in a minute"), learn, { icon: "play", class: "primary" }),
      terms(Object.values(rulesText(rules)), "stacked"),
      button(tr("Keys"), () => page.open(keysPage(page)), { icon: "keys" }),
    );
  };
}

/** @param {Page} page @returns {Dialog} */
export function keysPage(page) {
  return () =>
    frame(
      page,
      tr("Keys"),
      terms([
        ["1–8, A–H", tr("Pick up or put down: column, cell")],
        [tr("Same key"), tr("Make the obvious move")],
        [tr("Space"), tr("Put the card in a free cell")],
        ["U", tr("Send it up; or all that can go")],
        [tr("Arrows"), tr("Move the cursor")],
        ["Enter", tr("Pick up or put down at the cursor")],
        ["Z, Y", tr("Undo, redo")],
        ["R", tr("Restart the deal")],
        ["I, O, J, K", tr("In a race: say a phrase")],
        ["Esc", tr("Put the card back; menu")],
        ["Shift+1–8", tr("With a screen reader: read that column")],
        ["L", tr("Read the pile at the cursor")],
        ["9, 0", tr("Read the cells, the foundations")],
        ["S", tr("Read the time and the standings")],
      ]),
    );
}

// A member's page: streaks, and the record against each of the others.

import { frame } from "../common/ui/dialog_frame.js";
import { h } from "../common/ui/markup.js";
import { button, named, panel, playerLine, terms } from "../common/ui/parts.js";
import { forgetWhatWasCopied } from "../common/ui/sharing.js";
import { tr } from "../common/words.js";
import { clubLink, innerPage } from "./frame.js";
import { changeWho } from "./who.js";

/** @import { HeadToHead, History, OwnView } from "../common/protocol.js" */
/** @import { HomePage, Inner } from "./page.js" */

/** @param {HomePage} page @param {number} member @param {string} name @returns {Inner} */
export function memberPage(page, member, name) {
  const { visit } = page;
  visit.wantHistory(member);
  const screen = () => {
    const { history, own } = visit;
    const its = history?.member === member ? history : null;
    const title = its?.name || name;
    const record = its
      ? [figures(its), headToHead(page, its)]
      : [h("p.panel", {}, tr("Connecting…"))];
    // Not before the record, which would push its buttons away from under a finger.
    const columns = [record, [its && own?.member === member && thisBrowser(page, own)]];
    return { name: `member ${member}`, title, content: innerPage(page, title, columns) };
  };
  return { screen, close: () => visit.wantHistory(null) };
}

/** @param {History} history */
function figures({ days = 0, wins = 0, streak = 0, longest_streak: longest = 0 }) {
  const rows = [
    [tr("Days in a row"), streak],
    [tr("Most days in a row"), longest],
    [tr("Days played"), days],
    [tr("Days won"), wins],
  ];
  return panel(
    tr("Daily races"),
    terms(
      rows.map((row) => row.map(String)),
      "figures",
    ),
  );
}

/** @param {HomePage} page @param {History} history */
function headToHead(page, { against = [] }) {
  const line = (/** @type {HeadToHead} */ { member, name, won, lost, tied }) => {
    const isMe = member === page.visit.own?.member;
    const note = tied ? tr("Tied: {count}", { count: tied }) : "";
    const look = won > lost && "good";
    const score = h("span.state.total", { class: look, "aria-hidden": "true" }, `${won}–${lost}`);
    const spoken = h("span.unseen", {}, tr("{won} won, {lost} lost", { won, lost }));
    return playerLine(isMe, false, named({ name }, note, isMe), score, spoken);
  };
  const said = against.length
    ? tr("Won and lost against each, in the daily and the live races.")
    : tr("No races against the others yet.");
  return panel(
    tr("Head to head"),
    h("p.muted", {}, said),
    against.length > 0 && h("ul.players", {}, ...against.map(line)),
  );
}

/** @param {HomePage} page @param {OwnView} own */
function thisBrowser(page, { name = "", own_link: link }) {
  const showLink = () => {
    const title = tr("Your own link");
    const advice = tr(
      "Keep the link for when you change phones, and give it to nobody: whoever has it can play as you.",
    );
    forgetWhatWasCopied();
    page.open(() =>
      frame(page, title, h("p", {}, advice), ...clubLink(page, link ?? "", { text: title })),
    );
  };
  const said = link
    ? tr("Your own link makes another browser know you too.")
    : tr("Once you have raced in this browser, you get your own link here.");
  return panel(
    tr("This browser"),
    h("p.muted", {}, said),
    link && button(tr("Your own link"), showLink, { icon: "lock" }),
    button(tr("Not {name}?", { name }), () => changeWho(page), { icon: "people", class: "wraps" }),
  );
}

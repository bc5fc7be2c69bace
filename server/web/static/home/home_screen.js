// The home itself: what is on, today's race, and the tables.

import { rememberClub } from "../common/clubs.js";
import { preferences } from "../common/persistence.js";
import { explain } from "../common/refusal_text.js";
import { notify } from "../common/ui/announcing.js";
import { closeAnd, frame } from "../common/ui/dialog_frame.js";
import { h } from "../common/ui/markup.js";
import { button, icon, panel } from "../common/ui/parts.js";
import { forgetWhatWasCopied, shareButton } from "../common/ui/sharing.js";
import { dateText, isolated, joined, language, say, tr, trn } from "../common/words.js";
import { ROOT_PATH } from "./address.js";
import { clubName, homePage, invitation, organisersLink, warning } from "./frame.js";
import { memberPage } from "./member_screen.js";
import { isSeatedIn } from "./seats.js";
import { dayTable, earlierMonths, folded, monthTable } from "./tables.js";
import { whoForm } from "./who.js";

/** @import { DayView, HomeView, OnNow, OwnView } from "../common/protocol.js" */
/** @import { Screen } from "../common/ui/page.js" */
/** @import { HomePage } from "./page.js" */

const MOST_NAMED = 12;

/** @param {HomePage} page @param {HomeView} home @param {OwnView} own @returns {Screen} */
export function homeScreen(page, home, own) {
  const { visit } = page;
  const { on = [], expires, yesterday, month } = home;
  const { member = 0, name = "" } = own;
  const { organiserKey, justStarted } = visit.club;
  const title = clubName(visit);
  const isInviting = Boolean(organiserKey) && home.members.length < 2;
  const race = on.find(({ kind }) => kind === "race");
  const first = [
    ...on.filter(({ kind }) => kind !== "race").map((what) => onNow(page, what, member)),
    today(page, home, own),
    race && onNow(page, race, member),
    member > 0 &&
      !race &&
      button(tr("Race each other now"), () => visit.askForSeat("race"), { icon: "flag" }),
    expires &&
      organiserKey &&
      warning(
        tr("The club is deleted on {date} unless someone plays.", { date: dateText(expires) }),
      ),
    yesterday && dayBefore(page, yesterday),
  ];
  const second = [
    isInviting && panel(tr("Send this link to the members"), ...invitation(page, home.link)),
    justStarted && organiserKey && linkToKeep(page, organiserKey),
    month.table.length > 0 &&
      h(
        "section.panel.minor",
        {},
        h("h2", {}, dateText(month.month)),
        ...monthTable(page, month),
        h("p.muted", {}, say(month.rule)),
      ),
    !expires && earlierMonths(page),
    further(page, home),
  ];
  const beside =
    member > 0 &&
    button(name, () => page.goTo(memberPage(page, member, name)), {
      icon: "chart",
      "aria-label": tr("{name}: your page", { name }),
    });
  return { name: "home", title, content: homePage(page, title, [first, second], { beside }) };
}

/** @param {HomePage} page @param {OnNow} what @param {number} member */
function onNow({ visit }, { kind, code, text }, member) {
  const isRace = kind === "race";
  const join = () => (isRace ? visit.askForSeat("race") : visit.joinTournament(code));
  const id = `on-${code}`;
  const toTournament = isSeatedIn(code) ? tr("Back to the tournament") : tr("Check in");
  return h(
    "div.panel.on-now",
    { key: code },
    h("p", { id, dir: "auto" }, say(text)),
    button(isRace ? tr("Join the race") : toTournament, join, {
      class: "primary",
      usable: member > 0 || !isRace,
      "aria-describedby": id,
    }),
  );
}

/** @param {HomePage} page @param {HomeView} home @param {OwnView} own */
function today(page, home, own) {
  const { date, playing, yet_to_play: waiting } = home.today;
  const { attempt = "open", streak = 0 } = own;
  const play = () => page.visit.askForSeat("daily");
  const terms = trn(
    "One attempt, of at most {count} minute. Same cards for all; the fastest wins.",
    "One attempt, of at most {count} minutes. Same cards for all; the fastest wins.",
    Math.round(home.time_limit / 60),
  );
  const large = { icon: "play", class: "primary play" };
  const ways = {
    open: [
      button(tr("Play today's race"), play, large),
      h("p.muted", {}, terms),
      preferences.isNew &&
        button(tr("New here? Learn it in a minute"), () => learn(page, "showFirstSteps"), {
          icon: "hint",
          class: "learn",
        }),
    ],
    under_way: [
      button(tr("Back to your race"), play, large),
      h("p.muted", {}, tr("The clock is running")),
    ],
    over: [],
  };
  return panel(
    joined([tr("Today"), dateText(date)]),
    h(
      "div.ways-in",
      { key: own.member },
      ...(own.member
        ? ways[attempt]
        : [h("p", {}, tr("Type your name, if you play too.")), whoForm(page)]),
    ),
    ...dayTable(page, home.today),
    playing.length > 0 && h("p", {}, tr("Playing now: {names}", { names: listed(playing) })),
    waiting.length > 0 && h("p.muted", {}, tr("Yet to play: {names}", { names: listed(waiting) })),
    streak > 1 &&
      h("p", {}, icon("star"), tr("You have played {count} days in a row.", { count: streak })),
    attempt === "over" &&
      h(
        "div.buttons",
        {},
        shareButton(page, own.for_chat),
        own.can_look_back && button(tr("See your race"), play, { icon: "eye" }),
      ),
    attempt === "over" && !own.can_look_back && h("p.muted", {}, explain({ code: "played_today" })),
  );
}

/** @param {string[]} names */
function listed(names) {
  const shown = names.length > MOST_NAMED ? names.slice(0, MOST_NAMED - 2) : names;
  const [text, count] = [shown.map(isolated).join(", "), names.length - shown.length];
  return count ? tr("{names} and {count} more", { names: text, count }) : text;
}

/** @param {HomePage} page @param {DayView} day */
function dayBefore(page, day) {
  const winners = day.results.filter(({ place }) => place === 1).map(({ name }) => name);
  const title =
    winners.length && !day.playing.length
      ? tr("Yesterday: {names} won", { names: listed(winners) })
      : tr("Yesterday");
  const deal = day.deal && h("p.muted", {}, tr("Deal {number}", { number: day.deal }));
  return folded(title, {}, ...dayTable(page, day), deal || null);
}

/** @param {HomePage} page @param {string} key */
function linkToKeep(page, key) {
  const kept = () => {
    rememberClub(page.visit.id, { justStarted: false });
    page.draw();
  };
  const title = tr("The organiser's link");
  const done = () => button(tr("I have kept it"), closeAnd(page, kept), { icon: "check" });
  const link = `/club/organiser/${key}`;
  const show = () => page.open(() => frame(page, title, ...organisersLink(page, link), done()));
  return panel(
    tr("You are the organiser"),
    h("p", {}, tr("Browsers forget, so keep the link that lets you run the club.")),
    button(title, show, { icon: "lock", class: "learn" }),
  );
}

/** @param {HomePage} page @param {HomeView} home */
function further(page, { link, season_link: season }) {
  const invite = () => {
    forgetWhatWasCopied();
    page.open(() =>
      frame(
        page,
        tr("Invite"),
        h("p.for-the-wall", { dir: "auto" }, clubName(page.visit)),
        h("p.note", {}, tr("Whoever has this link can see the club, and join it.")),
        ...invitation(page, page.visit.home?.link ?? link),
        button(tr("Print it for the wall"), () => print(), { class: "quiet" }),
      ),
    );
  };
  const organise = () =>
    fetched(import("./organiser/screen.js"), ({ organiserPage }) => page.goTo(organiserPage(page)));
  const seasonUrl = `${ROOT_PATH}${season}?lang=${language}`;
  return h(
    "div.buttons",
    {},
    season && h("a.button", { href: seasonUrl }, icon("crown"), tr("The season's standings")),
    button(tr("Invite"), invite, { icon: "people" }),
    button(tr("How to play"), () => learn(page, "showRules"), { icon: "help" }),
    page.visit.club.organiserKey && button(tr("Run the club"), organise, { icon: "settings" }),
  );
}

/** @param {HomePage} page @param {"showFirstSteps" | "showRules"} how */
function learn(page, how) {
  fetched(import("./learning.js"), (learning) => learning[how](page));
}

/** What few visits need is fetched only then. A browser does not try a script twice.
 * @template T @param {Promise<T>} script @param {(module: T) => void} use */
function fetched(script, use) {
  script.then(use, () => notify(tr("No connection just now. Reload the page, and try again.")));
}

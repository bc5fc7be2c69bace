// How the next race is set: a line that opens, for the host into a form.

import { confirm } from "../../common/ui/dialog_frame.js";
import { h } from "../../common/ui/markup.js";
import { button, icon } from "../../common/ui/parts.js";
import { joined, say, tr } from "../../common/words.js";
import { choicesWith, losesScore, requestFor, valueIn } from "./choices.js";
import { dealRow, forgetTypedDeal } from "./deal.js";
import { handicapRows } from "./handicaps.js";
import settings from "./settings.js";

/** @import { Child } from "../../common/ui/markup.js" */
/** @import { Session } from "../network/session.js" */
/** @import { RoomView } from "../../common/protocol.js" */
/** @import { Page } from "../screens/screen.js" */
/** @import { RaceSetting, SettingValue } from "./settings.js" */

/** @param {RoomView} room */
function isBetweenRaces({ phase }) {
  return phase === "lobby" || phase === "results";
}

/** @param {Page} page @param {Session} session @param {RoomView} room */
export function raceSetup(page, session, room) {
  const { setup = {} } = session.friendly;
  const canChange = session.isHost && isBetweenRaces(room);
  const summary = h(
    "summary",
    { class: (setup.summary?.length ?? 0) > 3 && "long" },
    h("span", {}, joined((setup.summary ?? []).map(say))),
    h("span.opener", {}, canChange ? tr("Change") : tr("Show"), icon("next")),
  );
  const content = canChange ? form(page, session, room) : asSet(page, session, room);
  const reset = () => makeStandard(page, room);
  return h(
    "section.panel.setup",
    {},
    h("h2", {}, tr("The race")),
    h("details", {}, summary, ...content),
    setup.deal_in_doubt && h("p.bad", {}, say(setup.deal_note)),
    canChange &&
      setup.standard === false &&
      button(tr("Make it a standard race"), reset, { icon: "restart" }),
  );
}

/** @param {Page} page @param {Session} session @param {RoomView} room */
function form(page, session, room) {
  const row = (/** @type {RaceSetting} */ setting) =>
    setting.part === "deal"
      ? dealRow(page, session, room, setting)
      : choiceRow(page, room, setting);
  return [
    ...settings.common.map(row),
    folded(tr("Deal, rules and more"), settings.rare.map(row)),
    folded(tr("Handicaps"), handicapRows(page, room)),
  ];
}

/** @param {string} heading @param {Child[]} content */
function folded(heading, content) {
  return h("details", {}, h("summary", {}, h("span", {}, heading), icon("next")), ...content);
}

/** @param {Page} page @param {RoomView} room @param {RaceSetting} setting */
function choiceRow(page, room, setting) {
  const current = valueIn(setting, room);
  const choices = choicesWith(setting, current).map(({ value, text }) =>
    button(text, () => choose(page, room, setting, value), {
      key: String(value),
      "aria-pressed": String(value === current),
    }),
  );
  return h(
    "fieldset",
    { key: setting.name },
    h("legend", {}, say(setting.label)),
    h("div.segments", {}, ...choices),
    setting.note && h("small", {}, say(setting.note)),
  );
}

/** @param {Page} page @param {RoomView} room @param {RaceSetting} setting
 * @param {SettingValue} value */
function choose(page, room, setting, value) {
  // Any other is sent even if it shows as chosen, since an earlier tap may still be on its way.
  if (setting.part === "match" && value === valueIn(setting, room) && room.match?.wins.length)
    return;
  const change = () => page.visit.ask(requestFor(setting, value));
  if (setting.part === "match" && losesScore(room, Number(value))) {
    const text = tr("The match ends without a winner, and its score is lost.");
    page.open(confirm(page, tr("End this match?"), text, tr("End the match"), change));
  } else {
    change();
  }
}

/** To be read, but for what the host may change while a race is on.
 * @param {Page} page @param {Session} session @param {RoomView} room */
function asSet(page, session, room) {
  const all = [...settings.common, ...settings.rare];
  const changeable = all.filter((setting) => session.isHost && setting.during_a_race);
  const inWords = (/** @type {RaceSetting} */ setting) => {
    if (setting.part === "deal")
      return room.deal_check === "random" ? tr("Random") : tr("Chosen by the host");
    const current = valueIn(setting, room);
    return choicesWith(setting, current).find(({ value }) => value === current)?.text;
  };
  const terms = all
    .filter((setting) => !changeable.includes(setting))
    .flatMap((setting) => [h("dt", {}, say(setting.label)), h("dd", {}, inWords(setting))]);
  return [h("dl", {}, ...terms), ...changeable.map((setting) => choiceRow(page, room, setting))];
}

/** @param {Page} page @param {RoomView} room */
function makeStandard({ visit }, { seats }) {
  if (!visit.ask(settings.standardRace)) return;
  forgetTypedDeal();
  for (const { player, handicap } of seats) {
    if (handicap?.cells || handicap?.delay)
      visit.ask({ type: "set_handicap", player, handicap: {} });
  }
}

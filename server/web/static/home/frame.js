// What the home's screens share.

import { explain } from "../common/refusal_text.js";
import { h } from "../common/ui/markup.js";
import { button, icon, languages } from "../common/ui/parts.js";
import { linkToPassOn } from "../common/ui/sharing.js";
import { tr } from "../common/words.js";
import { forOthers, ROOT_PATH } from "./address.js";

/** @import { Child } from "../common/ui/markup.js" */
/** @import { HomeVisit } from "./home_visit.js" */
/** @import { HomePage } from "./page.js" */

/** @param {HomeVisit} visit */
export function clubName({ home, club }) {
  return (home?.name ?? club.name) || tr("Club");
}

/** @param {HomePage} page @param {string} title @param {Child[][]} columns One after the other on a phone.
 * @param {{above?: Child, beside?: Child}} around The heading. */
export function homePage(page, title, columns, { above, beside }) {
  const { session } = page.visit;
  const code = session?.connection.trouble;
  const cutOff = h(
    "p.bad",
    { role: "status" },
    icon("warning"),
    code ? explain({ code }) : tr("Reconnecting…"),
  );
  return h(
    "main.room.home",
    {},
    above,
    h("header", {}, h("div", {}, h("h1", { tabindex: -1 }, h("bdi", {}, title))), beside),
    h("div.columns", {}, ...columns.map((panels) => h("div", {}, ...panels))),
    languages(page),
    session?.connection.isCutOff && h("footer", {}, cutOff),
  );
}

/** One step in from the home. @param {HomePage} page @param {string} title @param {Child[][]} columns */
export function innerPage(page, title, columns) {
  const back = () => page.goTo(null);
  const way = button(tr("Back to the club"), back, { icon: "back", class: "quiet" });
  return homePage(page, title, columns, { above: h("nav", {}, way) });
}

/** @param {string} text */
export function warning(text) {
  return h("p.warning", {}, icon("warning"), text);
}

/** Any of the club's. @param {HomePage} page @param {string} link A path.
 * @param {Parameters<typeof linkToPassOn>[2]} more */
export function clubLink(page, link, more) {
  const onALaptop = Boolean(page.visit.home?.on_a_laptop);
  return [
    ...linkToPassOn(page, forOthers(link, onALaptop), more),
    onALaptop &&
      warning(tr("The link works only while Eight Off is open on the organiser's computer.")),
  ];
}

/** For the members. @param {HomePage} page @param {string} link */
export function invitation(page, link) {
  const text = tr("A race at solitaire every day, with the same cards for all of us.");
  return clubLink(page, link, { text, qrCode: ROOT_PATH + link.replace(/home$/, "qr.svg") });
}

/** @param {HomePage} page @param {string} link */
export function organisersLink(page, link) {
  const said = tr(
    "Keep this link, for instance in a mail to yourself: it is the only way to run the club from another browser. Do not send it to the members.",
  );
  return [h("p", {}, said), ...clubLink(page, link, { text: tr("The organiser's link") })];
}

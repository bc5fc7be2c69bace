// What the organiser can do from a phone: the members, the links and the club itself.

import { confirm, frame } from "../../common/ui/dialog_frame.js";
import { h } from "../../common/ui/markup.js";
import { button, named, panel, playerLine } from "../../common/ui/parts.js";
import { forgetWhatWasCopied } from "../../common/ui/sharing.js";
import { tr } from "../../common/words.js";
import { clubName, innerPage, invitation, organisersLink } from "../frame.js";
import { Desk } from "./desk.js";
import { editClub, editMember, newLinkNotice } from "./editing.js";

/** @import { ClubView, MemberView } from "../../common/protocol.js" */
/** @import { Dialog } from "../../common/ui/page.js" */
/** @import { HomePage, Inner } from "../page.js" */

/** @param {HomePage} page @returns {Inner} */
export function organiserPage(page) {
  const desk = new Desk(page);
  const screen = () => {
    const { club } = desk;
    const title = tr("Run the club");
    const columns = club
      ? [[settings(page, desk, club)], [members(page, desk, club)]]
      : [[h("p.panel", {}, tr("Connecting…"))]];
    return { name: "organiser", title, content: innerPage(page, title, columns) };
  };
  return {
    screen,
    tend: () => desk.session.connection.tend(),
    close: () => desk.session.end(null),
  };
}

/** @param {HomePage} page @param {Desk} desk @param {ClubView} club */
function members(page, desk, club) {
  const present = club.members.filter(({ removed }) => !removed);
  const line = (/** @type {MemberView} */ member) => {
    const isMe = member.id === page.visit.own?.member;
    const edit = button(
      tr("Change {name}", { name: member.name }),
      () => page.open(editMember(page, desk, member)),
      {
        icon: "settings",
        class: "wordless",
      },
    );
    return playerLine(isMe, false, named(member, "", isMe), edit);
  };
  present.sort((one, other) => one.name.localeCompare(other.name, document.documentElement.lang));
  return panel(
    tr("Members"),
    present.length
      ? h("ul.players", {}, ...present.map(line))
      : h("p.muted", {}, tr("Nobody has joined yet.")),
  );
}

/** @param {HomePage} page @param {Desk} desk @param {ClubView} club */
function settings(page, desk, club) {
  const opening = (
    /** @type {string} */ text,
    /** @type {string} */ icon,
    /** @type {(page: HomePage, desk: Desk, club: ClubView) => Dialog} */ dialog,
  ) => button(text, () => page.open(dialog(page, desk, club)), { icon });
  return panel(
    tr("Club"),
    h(
      "div.options",
      {},
      opening(tr("Name and time zone"), "calendar", editClub),
      opening(tr("The club's link"), "people", membersLink),
      opening(tr("The organiser's link"), "lock", ownersLink),
      opening(tr("Delete the club"), "warning", askToDelete),
    ),
  );
}

/** A link, and the way to a new one, which is then shown in its place.
 * @param {HomePage} page @param {Desk} desk
 * @param {{title: string, organiser: boolean, consequence: string}} link
 * @param {() => import("../../common/ui/markup.js").Child[]} content @returns {Dialog} */
function renewable(page, desk, { title, organiser, consequence }, content) {
  let isNew = false;
  const renew = () =>
    desk.order({ type: "renew_link", organiser }, () => {
      isNew = true;
      forgetWhatWasCopied();
      page.open(shown);
    });
  const ask = confirm(page, tr("Replace the link?"), consequence, tr("Replace"), renew);
  /** @type {Dialog} */
  const shown = () =>
    frame(
      page,
      title,
      isNew && newLinkNotice(),
      ...content(),
      button(tr("Replace the link"), () => page.open(ask), { icon: "restart" }),
    );
  forgetWhatWasCopied();
  return shown;
}

/** @param {HomePage} page @param {Desk} desk */
function membersLink(page, desk) {
  const consequence = tr(
    "The old link and its QR code stop working, for the members too. Send them the new one.",
  );
  const link = { title: tr("The club's link"), organiser: false, consequence };
  return renewable(page, desk, link, () => invitation(page, desk.club?.home_link ?? ""));
}

/** @param {HomePage} page @param {Desk} desk */
function ownersLink(page, desk) {
  const consequence = tr("The old link stops working, and only this browser gets the new one.");
  const link = { title: tr("The organiser's link"), organiser: true, consequence };
  return renewable(page, desk, link, () => organisersLink(page, desk.club?.organiser_link ?? ""));
}

/** @param {HomePage} page @param {Desk} desk */
function askToDelete(page, desk) {
  const text = tr(
    "{name} is deleted for everyone, with all its members and results. This cannot be undone.",
    { name: clubName(page.visit) },
  );
  return confirm(page, tr("Delete the club?"), text, tr("Delete"), () =>
    desk.order({ type: "delete_club" }),
  );
}

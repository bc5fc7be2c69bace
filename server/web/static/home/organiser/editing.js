// The dialogs in which the organiser changes a member, or the club itself.

import { LONGEST_LINE } from "../../common/constants.js";
import { nameKey } from "../../common/spelling.js";
import { notify } from "../../common/ui/announcing.js";
import { closeAnd, confirm, frame } from "../../common/ui/dialog_frame.js";
import { clubNameField, field } from "../../common/ui/fields.js";
import { h } from "../../common/ui/markup.js";
import { button } from "../../common/ui/parts.js";
import { forgetWhatWasCopied } from "../../common/ui/sharing.js";
import { dateText, tr } from "../../common/words.js";
import { clubLink } from "../frame.js";

/** @import { ClubView, MemberView, Request } from "../../common/protocol.js" */
/** @import { Child } from "../../common/ui/markup.js" */
/** @import { Dialog } from "../../common/ui/page.js" */
/** @import { HomePage } from "../page.js" */
/** @import { Desk } from "./desk.js" */

/** It stays open, with the reason, if the server says no.
 * @param {HomePage} page @param {Desk} desk @param {() => Request} order @param {Child[]} fields */
function form(page, desk, order, ...fields) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    desk.order(
      order(),
      closeAnd(page, () => notify(tr("Saved."))),
    );
    page.draw();
  };
  return h(
    "form",
    { onsubmit },
    ...fields,
    h("p.bad", { id: "problem", role: "alert" }, desk.problem),
    h("button.primary", { type: "submit" }, tr("Save")),
  );
}

/** @param {HomePage} page @param {Desk} desk @param {MemberView} who @returns {Dialog} */
export function editMember(page, desk, who) {
  const { id: member, name, class_name, merged = [], attempts = [] } = who;
  let typed = name;
  const type = (/** @type {string} */ text) => {
    typed = text;
  };
  const remove = confirm(
    page,
    tr("Remove {name}?", { name }),
    tr(
      "The name is taken out of all that the club has stored, and the results stay without it. This cannot be undone.",
    ),
    tr("Remove"),
    () => desk.order({ type: "remove_member", member }),
  );
  desk.problem = "";
  return () =>
    frame(
      page,
      name,
      form(
        page,
        desk,
        () => ({ type: "edit_member", member, name: typed, class_name }),
        h("label", { for: "name" }, tr("Name")),
        field(name, type, { id: "name", maxlength: LONGEST_LINE, dir: "auto", required: true }),
      ),
      h(
        "div.options",
        {},
        mergeButton(page, desk, who, typed),
        ...attempts.map((date) => strikeButton(page, desk, who, date)),
        ...merged.map(([double, name]) =>
          button(
            tr("Undo the merge with {name}", { name }),
            closeAnd(page, () => desk.order({ type: "unmerge_member", member: double })),
            { icon: "undo" },
          ),
        ),
        button(tr("Own link"), () => page.open(ownLink(page, desk, member, name)), {
          icon: "lock",
        }),
        button(tr("Remove from the club"), () => page.open(remove), { icon: "close" }),
      ),
    );
}

/** Renaming one as another is how an organiser comes to merge them.
 * @param {HomePage} page @param {Desk} desk @param {MemberView} double @param {string} typed */
function mergeButton(page, desk, double, typed) {
  const isNamesake = (/** @type {MemberView} */ { id, name, removed }) =>
    id !== double.id && !removed && nameKey(name) === nameKey(typed);
  const kept = desk.problem && desk.club?.members.find(isNamesake);
  if (!kept) return null;
  const ask = confirm(
    page,
    tr("Merge with {name}", { name: kept.name }),
    tr("All that {double} has played becomes {name}'s. You can undo this beside {name}.", {
      double: double.name,
      name: kept.name,
    }),
    tr("Merge"),
    () => desk.order({ type: "merge_members", member: double.id, into: kept.id }),
  );
  return button(tr("Merge with {name}", { name: kept.name }), () => page.open(ask), {
    icon: "people",
  });
}

/** @param {HomePage} page @param {Desk} desk @param {MemberView} who @param {string} date */
function strikeButton(page, desk, { id: member, name }, date) {
  const title = tr("Strike out the attempt of {date}", { date: dateText(date) });
  const text = tr(
    "Do this if someone else played as {name}. The result goes for good, and today's race can be played again. The club forgets {name}'s devices and own link.",
    { name },
  );
  const strike = () => desk.order({ type: "strike_attempt", member, date });
  const ask = confirm(page, title, text, tr("Strike it out"), strike);
  return button(title, () => page.open(ask), { icon: "restart" });
}

export function newLinkNotice() {
  return h("p.good", { role: "status" }, tr("This is the new link. The old one no longer works."));
}

/** @param {HomePage} page @param {Desk} desk @param {number} member @param {string} name
 * @returns {Dialog} */
function ownLink(page, desk, member, name, isNew = false) {
  const forget = confirm(
    page,
    tr("Replace the link?"),
    tr("The old link stops working, and the club forgets the browsers that it knows as {name}.", {
      name,
    }),
    tr("Replace"),
    () =>
      desk.order({ type: "forget_devices", member }, () =>
        page.open(ownLink(page, desk, member, name, true)),
      ),
  );
  desk.ownLink = null;
  desk.session.ask({ type: "ask_own_link", member });
  forgetWhatWasCopied();
  return () => {
    const link = desk.ownLink?.member === member && desk.ownLink.link;
    return frame(
      page,
      tr("Own link"),
      isNew && newLinkNotice(),
      h("p", {}, tr("Send it to {name} alone: whoever has it can play under that name.", { name })),
      ...(link
        ? clubLink(page, link, { text: tr("Your own link") })
        : [h("p", {}, tr("Connecting…"))]),
      link && button(tr("Replace the link"), () => page.open(forget), { icon: "restart" }),
    );
  };
}

/** @param {HomePage} page @param {Desk} desk @param {ClubView} club @returns {Dialog} */
export function editClub(page, desk, { name = "", time_zone: zone = "" }) {
  const wanted = { name, time_zone: zone };
  const type = (/** @type {string} */ text) => {
    wanted.name = text;
  };
  const onchange = (/** @type {Event} */ { target }) => {
    wanted.time_zone = /** @type {HTMLSelectElement} */ (target).value;
  };
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([zone, own, ...(Intl.supportedValuesOf?.("timeZone") ?? [])])].sort();
  const options = zones.map((value) =>
    h(
      "option",
      { value, selected: value === zone },
      value.replaceAll("_", " ") || tr("The server's"),
    ),
  );
  desk.problem = "";
  return () =>
    frame(
      page,
      tr("Name and time zone"),
      form(
        page,
        desk,
        () => ({ type: "set_club", ...wanted }),
        ...clubNameField(name, type, { required: Boolean(name) }),
        h("label", { for: "zone" }, tr("A new day begins at midnight in")),
        h("select", { id: "zone", onchange }, ...options),
      ),
    );
}

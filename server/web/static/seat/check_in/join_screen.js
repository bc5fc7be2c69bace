// Joining: a name, and why the room said no if it did.

import { explain } from "../../common/refusal_text.js";
import { h } from "../../common/ui/markup.js";
import { button, titlePage, waysBack } from "../../common/ui/parts.js";
import { tr } from "../../common/words.js";
import { backToTheClub } from "../screens/room.js";
import { nameForm } from "./name_form.js";

/** @import { Child } from "../../common/ui/markup.js" */
/** @import { Page, Screen } from "../screens/screen.js" */

/** @param {Page} page @returns {Screen} */
export function joinScreen(page) {
  const { visit } = page;
  const refusal = visit.turnedAway;
  const screen = (
    /** @type {string} */ name,
    /** @type {string} */ title,
    /** @type {Child[]} */ ...content
  ) => {
    const view = titlePage(page, title, ...content);
    if (name === "name" && visit.checkIn.hasList) view.props.class += " with-list";
    return { name: `joining ${name}`, title, content: view };
  };
  const wayOut =
    backToTheClub(page, visit.isShutOut ? "primary" : "quiet") ??
    h("a.button.quiet", { href: visit.frontPageUrl }, tr("To the front page"));
  const again = button(tr("Try again"), () => location.reload());

  if (visit.session?.ticket.seated) {
    const code = visit.connection?.trouble;
    return screen("back", tr("Connecting…"), code && h("p", {}, explain({ code })));
  }
  if (refusal && visit.canReturn) {
    const text = refusal.code === "replaced" ? tr("Play here instead") : tr("Try again");
    const back = button(text, () => visit.comeBack(), { class: "primary" });
    return screen(
      "away",
      tr("You are out of the room"),
      h("p", {}, explain(refusal)),
      back,
      wayOut,
    );
  }
  if (refusal && ["no_such_room", "room_closed"].includes(refusal.code)) {
    if (visit.club) return screen("closed", tr("The room has closed."), wayOut);
    const title =
      refusal.code === "room_closed"
        ? tr("The room has closed.")
        : tr("There is no room {code}", { code: visit.code });
    return screen(
      "closed",
      title,
      h("p", {}, tr("Check the link, or ask the host for a new one.")),
      h("div.ways-in", {}, ...waysBack()),
      again,
      wayOut,
    );
  }
  if (refusal && visit.isShutOut) {
    return screen(
      "closed",
      tr("You cannot come in just now"),
      h("p", {}, explain(refusal)),
      again,
      wayOut,
    );
  }
  const { hasList, expected } = visit.checkIn;
  const plain = hasList ? tr("Check in") : tr("Join room {code}", { code: visit.code });
  return screen(
    "name",
    expected.list.title || plain,
    nameForm(page),
    (!hasList || visit.club) && wayOut,
  );
}

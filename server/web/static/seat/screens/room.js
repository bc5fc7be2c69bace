// What the lobby and a tournament share: the frame, and the way to the boards.

import { tr } from "../../common/words.js";
import { h } from "../markup.js";
import { menu } from "./dialogs.js";
import { button, icon } from "./parts.js";

/** @import { Child } from "../markup.js" */
/** @import { Session } from "../network/session.js" */
/** @import { Page } from "./screen.js" */

/** @param {Page} page @param {Session} session
 * @param {{above: string, title: string, below: string}} header
 * @param {Child[][]} columns One after the other on a phone. @param {Child[]} footer */
export function roomPage(page, session, { above, title, below }, columns, footer) {
  const gone = page.visit.connection?.seemsGone;
  const cutOff = session.status === "reconnecting";
  return h(
    "main.room",
    {},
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
    h("div.columns", {}, ...columns.map((panels) => h("div", {}, ...panels))),
    (cutOff || footer.some(Boolean)) &&
      h(
        "footer",
        {},
        cutOff &&
          h(
            "p.bad",
            {},
            icon("warning"),
            gone
              ? tr("The host's computer does not answer. The room may have closed. Still trying…")
              : tr("Reconnecting…"),
          ),
        ...footer,
      ),
  );
}

/** Nothing unless a race is on. @param {Page} page @param {Session} session */
export function watchButton(page, session) {
  const watch = () => {
    page.watched = 0;
    page.draw();
  };
  const text = session.canWatch ? tr("Watch the boards") : tr("Boards are closed");
  return (
    session.room?.phase === "racing" &&
    button(text, watch, { icon: "eye", usable: session.canWatch })
  );
}

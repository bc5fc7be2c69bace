// The table while the guest warms up, with what the room is waiting for.

import { h } from "../../../common/ui/markup.js";
import { button } from "../../../common/ui/parts.js";
import { clockText, tr, trn } from "../../../common/words.js";
import { current } from "../../game/game.js";
import { emptyTable, isWon } from "../../game/rules.js";
import { arrangementFor } from "../../table/layout.js";
import { celebration, cheer, counters, tools } from "./playing.js";

/** @import { Session } from "../../network/session.js" */
/** @import { RoomScreens, Page, Screen } from "../screen.js" */

/** @param {Page} page @param {Session} session @param {RoomScreens} screens @returns {Screen} */
export function warmUp(page, session, screens) {
  const { practice } = page;
  const { table, game } = practice;
  const { position, moves } = game
    ? current(game)
    : { position: emptyTable(session.rules), moves: 0 };
  const arrangement = arrangementFor(innerWidth, innerHeight);
  const title = tr("Warm-up");
  const win = isWon(position) && {
    title: tr("Well played!"),
    time: clockText(Math.floor(practice.ms / 1000)),
    note: trn("{count} move", "{count} moves", moves),
  };
  const another = (/** @type {string} */ kind) =>
    button(tr("Another deal"), () => practice.dealAgain(), { icon: "deal", class: kind });
  // There is room for one, which must not turn into Start under a new host's thumb.
  const actions = screens
    .buttons(page, session)
    .filter((one) => one && !(practice.wasAGuest && one.props.key === "start"));

  const content = h(
    "main.table.warm-up",
    { "data-arrangement": arrangement, class: win && "won" },
    h("h1", { tabindex: -1 }, title),
    table.board.root,
    h("div.clock", {}, h("p", { "aria-hidden": "true" }, h("b", {}, title)), counters(game)),
    h("p.meanwhile", { tabindex: 0 }, h("span", {}, meanwhile(session, screens))),
    h(
      "div.ways-on",
      {},
      button(tr("Back"), () => practice.close(), { icon: "back" }),
      actions.at(session.seat?.ready ? 0 : -1), // a host asks for a race before forcing it
    ),
    ...tools(page, table, win ? null : game, {
      undo: true,
      more: arrangement === "roomy" && another(""),
    }),
    !game && h("div.countdown", { role: "status" }, h("p", {}, tr("Finding a deal…"))),
    win && celebration(win, another("primary")),
  );
  const afterwards = () => {
    table.show(position, Boolean(game && !win), arrangement);
    if (game && win) cheer(game, win);
  };
  return { name: "warm-up", title, content, afterwards, table };
}

/** What the room is waiting for. @param {Session} session @param {RoomScreens} screens */
export function meanwhile(session, screens) {
  return session.status === "reconnecting"
    ? tr("Reconnecting… Play on.")
    : screens.waitsFor(session);
}

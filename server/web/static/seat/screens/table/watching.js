// A racer's live board, for someone who is not racing.

import { h } from "../../../common/ui/markup.js";
import { button, fittedName } from "../../../common/ui/parts.js";
import { language, tr } from "../../../common/words.js";
import { emptyTable, parseBoard } from "../../game/rules.js";
import { arrangementFor } from "../../table/layout.js";
import { scoreboard } from "../match.js";
import { timeLeft, timeUsed } from "../race_text.js";
import { liveLines } from "../standings.js";
import { lanes } from "./race.js";

/** @import { Session } from "../../network/session.js" */
/** @import { Page, Screen } from "../screen.js" */

/** @param {Page} page @param {Session} session @returns {Screen} */
export function watching(page, session) {
  const everyone = liveLines(session, true);
  const others = everyone
    .filter(({ isMe }) => !isMe)
    .sort((one, other) => one.player - other.player);
  const followed =
    others.find(({ player }) => player === page.watched) ??
    everyone.find(({ state }) => state === "racing") ??
    everyone[0];
  const follow = (/** @type {number | null} */ player) => {
    page.watched = player;
    page.draw();
  };
  const turn = (/** @type {number} */ by) =>
    follow(others.at((others.indexOf(followed) + by) % others.length)?.player ?? null);
  const seen = session.board?.player === followed.player ? session.board : null;
  const verdict = { winnable: tr("Can be won"), lost: tr("Dead end"), unknown: "" }[
    seen?.verdict ?? "unknown"
  ];
  const arrangement = arrangementFor(innerWidth, innerHeight);
  const title = tr("Watching {name}", { name: followed.name });
  const marked = everyone.map((line) => ({ ...line, isMe: line === followed }));

  const content = h(
    "main.table.watching",
    { "data-arrangement": arrangement },
    h("h1", { tabindex: -1 }, title),
    page.otherBoard.root,
    h(
      "div.clock",
      {},
      h(
        "p",
        {},
        h("b.time", { role: "timer" }, timeUsed(session)),
        h("span.left", {}, timeLeft(session)),
      ),
      h(
        "p.counters",
        {},
        arrangement === "sideways" && fittedName(followed.name, everyone),
        h("b", {}, followed.state === "racing" && verdict),
      ),
    ),
    scoreboard(session, 2),
    lanes(session, marked, arrangement),
    h(
      "div.tools",
      {},
      button(tr("Previous"), () => turn(-1), { icon: "back", usable: others.length > 1 }),
      button(tr("Next"), () => turn(1), { icon: "next", usable: others.length > 1 }),
      button(tr("Stop watching"), () => follow(null), { icon: "close", class: "send-up" }),
    ),
    seen?.board === null && h("div.countdown", {}, h("p", {}, tr("Has not started yet"))),
    session.status === "reconnecting" && h("p.flag", {}, tr("Reconnecting…")),
  );
  const afterwards = () => {
    page.watched = followed.player;
    session.watch(followed.player);
    const rules = seen?.rules ?? session.race?.settings.rules;
    if (rules)
      page.otherBoard.show(
        seen?.board ? parseBoard(seen.board, rules) : emptyTable(rules),
        arrangement,
        language,
      );
  };
  return { name: "watching", title, content, afterwards };
}

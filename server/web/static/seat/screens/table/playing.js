// What the guest's table has in a race and in a warm-up alike: counters, tools and the win.

import { announce, chime, FANFARE } from "../../../common/ui/announcing.js";
import { h } from "../../../common/ui/markup.js";
import { button, colourOf } from "../../../common/ui/parts.js";
import { joined, tr } from "../../../common/words.js";
import { canFinish, isStuck } from "../../game/autoplay.js";
import { canRedo, canUndo, current } from "../../game/game.js";
import { runLimit } from "../../game/rules.js";
import { menu } from "../dialogs.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Position } from "../../game/rules.js" */
/** @import { Child } from "../../../common/ui/markup.js" */
/** @import { Table } from "../../table/table.js" */
/** @import { Page } from "../screen.js" */

const MOST_SHOWN_LIMIT = 13; // no run is longer
const CONFETTI = Array.from({ length: 48 }, (_, piece) =>
  h(`span.sign.suit-${piece % 4}`, {
    "--across": Math.random(),
    "--late": Math.random(),
    "--player": colourOf(piece % 7),
  }),
);

/** @type {{position?: object, finish: boolean, stuck: boolean}} */
let lastOutlook = { finish: false, stuck: false };
/** @type {WeakSet<object>} */
const cheered = new WeakSet();

/** Kept, since the screen is drawn anew for every move of a rival's. @param {Position} position */
function outlook(position) {
  if (position !== lastOutlook.position) {
    lastOutlook = { position, finish: canFinish(position), stuck: isStuck(position) };
  }
  return lastOutlook;
}

/** @param {Game | null} game */
export function counters(game) {
  const step = game && current(game);
  const counter = (/** @type {string} */ name, /** @type {number | null} */ figure) =>
    h("span", {}, `${name} `, h("b", {}, String(figure ?? "–")));
  return h(
    "p.counters",
    {},
    counter(tr("Moves"), step?.moves ?? null),
    counter(tr("Cards at once"), step && Math.min(runLimit(step.position), MOST_SHOWN_LIMIT)),
  );
}

/** With what is said of the table. @param {Page} page @param {Table} table
 * @param {Game | null} game While it can be played.
 * @param {{undo: boolean, more: Child}} options `more` is a further button. */
export function tools(page, table, game, { undo, more }) {
  const { finish = false, stuck = false } = game ? outlook(current(game).position) : {};
  const buttons = h(
    "div.tools",
    {},
    button(tr("Undo"), () => table.act("undo"), {
      icon: "undo",
      usable: Boolean(undo && game && canUndo(game)),
    }),
    button(tr("Redo"), () => table.act("redo"), {
      icon: "redo",
      usable: Boolean(undo && game && canRedo(game)),
    }),
    button(finish ? tr("Finish") : tr("Send cards up"), () => table.sendAllUp(), {
      icon: "up",
      usable: game !== null,
      class: joined(["send-up", finish && "primary"], " "),
    }),
    more,
    button(tr("Menu"), () => page.open(menu(page)), { icon: "menu" }),
  );
  return [buttons, h("p.flag", { role: "status" }, stuck && tr("No moves left")), tableHelp()];
}

export function tableHelp() {
  const text = tr(
    "The arrow keys move among the cards, and Enter picks up and puts down. Shift and a number reads a column. F1 lists all the keys.",
  );
  return h("p.unseen", { id: "table-help" }, text);
}

/** @typedef {{title: string, time: string, note: string}} Win */

/** @param {Win} win @param {Child} next A button. */
export function celebration({ title, time, note }, next) {
  return h(
    "div.celebration",
    {},
    h("div.confetti", { "aria-hidden": "true" }, ...CONFETTI),
    h("div.countdown", {}, h("p", {}, title), h("b", {}, time), h("p.muted", {}, note), next),
  );
}

/** Once for each game. @param {Game} game @param {Win} win */
export function cheer(game, { title, time, note }) {
  if (cheered.has(game)) return;
  cheered.add(game);
  announce(joined([title, time, note], " "));
  chime(FANFARE);
}

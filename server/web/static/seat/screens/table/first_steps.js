// The three rules that matter, in six moves on the table.

import { prefer, preferences } from "../../../common/persistence.js";
import { notify } from "../../../common/ui/announcing.js";
import { h, patch } from "../../../common/ui/markup.js";
import { button } from "../../../common/ui/parts.js";
import { tr } from "../../../common/words.js";
import { parsePlay } from "../../game/cards.js";
import { parseBoard, play } from "../../game/rules.js";
import { rulesText } from "../../practice/rules_text.js";
import { arrows, arrowsLayer } from "../../table/arrows.js";
import { arrangementFor } from "../../table/layout.js";
import { describePlay } from "../../table/naming.js";
import { Table } from "../../table/table.js";
import { shortcutSettings } from "../preferences.js";
import { tableHelp } from "./playing.js";

/** @import { Rules } from "../../../common/protocol.js" */
/** @import { MarkedMove } from "../../table/arrows.js" */
/** @import { Page, Screen } from "../screen.js" */

const IN_CELLS = ["2S", "TC", "5D", "QC", "6H", "3C", "TH"];

/** @type {{marked: MarkedMove[], take: (action: string) => boolean}} */
let asked = { marked: [], take: () => false };
const overlay = arrowsLayer();
const table = new Table(
  (action) => asked.take(action),
  () => queueMicrotask(drawArrow), // once it has laid the cards out
);
table.board.numbered = true;
table.mayPlayByItself = false;

function drawArrow() {
  const { layout } = table.board;
  patch(overlay, [layout && arrows(asked.marked, layout)]);
}

/** A few cards, with one cell free; and each step's rule, words and move. @param {Rules} rules */
function script(rules) {
  const [seven, nine] = rules.build === "suit" ? ["7S", "9S"] : ["7H", "9D"];
  const filler = rules.empty === "kings" ? "KH" : "6D";
  const columns = [`4H AS ${seven}`, "8S", `4C ${nine} JD`, `3H ${filler}`, "JC", "5H", "KD", "4D"];
  const cells = [...IN_CELLS.slice(0, rules.cells - 1), "-"];
  const board = [": C-0", `: ${cells.join(" ")}`, ...columns.map((cards) => `: ${cards}`)];
  const text = rulesText(rules);
  /** @type {[number, string, string][]} */
  const steps = [
    [1, text.columns[1], `${seven}-2`],
    [1, text.aim[1], "AS-up"],
    [2, text.cells[1], `JD-${"abcdefgh"[rules.cells - 1]}`],
    [2, tr("The 8 and the 7 are a run. To move them together, first free a cell."), "2S-up"],
    [2, tr("With one free cell, two cards can move together. With two, three can."), "8S-3"],
    [3, `${text.empty[0]}.`, `${filler}-2`],
  ];
  return { opening: parseBoard(board.join("\n"), rules), steps };
}

/** @param {Pick<Page, "draw">} page @param {Rules} rules @param {number} at
 * @param {(step: number | null) => void} goToStep None leaves.
 * @param {(() => void) | false} warmUp If there is one to go on to. @returns {Screen} */
export function firstSteps(page, rules, at, goToStep, warmUp) {
  const { opening, steps } = script(rules);
  const moves = steps.flatMap(([, , move]) => parsePlay(move));
  const position = play(opening, ...moves.slice(0, at)) ?? opening;
  const [number, rule, wanted] = steps[at] ?? [];
  const arrangement = arrangementFor(innerWidth, innerHeight);
  const title = wanted ? tr("Rule {number} of 3", { number }) : tr("Those are the rules!");
  const take = (/** @type {string} */ action) => {
    notify(action === wanted ? "" : tr("For now, follow the arrow."));
    if (action === steps.at(-1)?.[2] && action === wanted) prefer({ isNew: false });
    if (action === wanted) goToStep(at + 1);
    return action === wanted;
  };
  const leave = () => {
    prefer({ isNew: false });
    goToStep(null);
  };
  // A phone shows no letters on the cells.
  const task = /-[a-h]$/.test(wanted ?? "")
    ? tr("Try it: the jack of diamonds to the free cell.")
    : wanted && tr("Try it: {move}.", { move: describePlay(position, [moves[at]]) });

  const content = h(
    "main.table.lesson.first-steps",
    { "data-arrangement": arrangement, class: !wanted && "over" },
    h(
      "header",
      {},
      h("h1", { tabindex: -1 }, title),
      button(wanted ? tr("Skip") : tr("Done"), leave, { class: "onward" }),
    ),
    h(
      "div.caption",
      { id: "task", role: "status", tabindex: 0 },
      h("p", {}, rule ?? tr("Get all 52 cards up, and you have won.")),
      task && h("p.task", {}, task),
      at === 0 && !preferences.oneTap && h("small", {}, tr("Tap it, and then where it goes.")),
      ...(wanted ? [] : shortcutSettings(page)),
      !wanted && warmUp && button(tr("Warm up"), warmUp, { icon: "deal", class: "primary" }),
    ),
    table.board.root,
    overlay,
    tableHelp(),
  );
  const afterwards = () => {
    asked = { marked: wanted ? [{ kind: "better", move: moves[at], position }] : [], take };
    // A screen reader does not read a status that is there from the first.
    table.board.root.setAttribute("aria-describedby", "task table-help");
    table.show(position, Boolean(wanted), arrangement);
    drawArrow();
  };
  return { name: "first-steps", title, content, afterwards, table };
}

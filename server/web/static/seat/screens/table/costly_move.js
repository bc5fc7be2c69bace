// One costly move on the board: what was played, what was better, and the win that follows.

import { h, patch } from "../../../common/ui/markup.js";
import { button, icon } from "../../../common/ui/parts.js";
import { language, say, tr } from "../../../common/words.js";
import { parsePlay } from "../../game/cards.js";
import { parseBoard, play, runFrom } from "../../game/rules.js";
import { arrows, arrowsLayer, landingOf } from "../../table/arrows.js";
import { Board } from "../../table/board.js";
import { arrangementFor } from "../../table/layout.js";
import { describePlay } from "../../table/naming.js";
import { turnTo } from "../lesson.js";

/** @import { CostlyMoveView, GameLesson, Rules } from "../../../common/protocol.js" */
/** @import { Page, Screen, Study } from "../screen.js" */
/** @import { MarkedMove } from "../../table/arrows.js" */

const board = new Board(false, () => queueMicrotask(drawMarks)); // once it has laid the cards out
board.numbered = true;
const overlay = arrowsLayer();
/** @type {MarkedMove[]} */
let marked = [];
/** @type {WeakMap<CostlyMoveView, ReturnType<typeof unfold>>} So that a position stays itself. */
const unfolded = new WeakMap();

/** The better line's moves, and the positions before and after each.
 * @param {CostlyMoveView} view @param {Rules} rules */
function unfold(view, rules) {
  const moves = view.line.flatMap(parsePlay);
  const positions = [parseBoard(view.board, rules)];
  for (const [at, move] of moves.entries())
    positions.push(play(positions[at], move) ?? positions[at]);
  return { moves, positions };
}

/** At first both the played and the better; after that, whichever comes next.
 * @param {CostlyMoveView} view @param {ReturnType<typeof unfold>} line @param {number} step
 * @returns {MarkedMove[]} */
function movesToMark(view, { moves, positions }, step) {
  /** @type {MarkedMove[]} */
  const line = moves.map((move, at) => ({ kind: "better", move, position: positions[at] }));
  if (step > 0) return line.slice(step, step + 1);
  const [move] = parsePlay(view.played);
  const ups = line.slice(0, view.better - 1).map((up) => ({ ...up, thin: true }));
  return [{ kind: "played", move, position: positions[0] }, ...ups, line[view.better - 1]];
}

function drawMarks() {
  /** @type {Map<HTMLElement, string>} */
  const marks = new Map();
  for (const one of marked.filter(({ thin }) => !thin)) {
    const { onto, spot } = landingOf(one);
    const landing = onto === undefined ? board.topOf(spot) : board.cards[onto];
    if (landing && !marks.has(landing)) marks.set(landing, `${one.kind}-to`);
    for (const card of runFrom(one.position, one.move.card)) {
      const wasPlayed = marks.get(board.cards[card]) === "played";
      marks.set(board.cards[card], wasPlayed ? "selected" : one.kind);
    }
  }
  board.mark(marks);
  patch(overlay, [board.layout && arrows(marked, board.layout)]);
}

/** @param {CostlyMoveView} view @param {ReturnType<typeof unfold>} line @param {number} step */
function caption(view, { moves, positions }, step) {
  const told = (/** @type {MarkedMove["kind"]} */ kind, /** @type {string} */ text) =>
    h(`p.${kind}`, {}, icon(kind === "played" ? "close" : "check"), h("span", {}, text));
  if (step === 0)
    return [told("played", say(view.about_played)), told("better", say(view.about_better))];
  if (step === moves.length) return [told("better", tr("All the cards are up."))];
  const move = describePlay(positions[step], [moves[step]]);
  return [
    told("better", tr("Then: {move}.", { move })),
    h(
      "p.muted",
      {},
      tr("Step {number} of {count} to the win", { number: step + 1, count: moves.length }),
    ),
  ];
}

/** @param {Page} page @param {GameLesson} lesson @param {Study} study @param {number} index
 * @returns {Screen} */
export function costlyMove(page, lesson, study, index) {
  const view = lesson.moves[index];
  const line = unfolded.get(view) ?? unfold(view, lesson.rules);
  unfolded.set(view, line);
  const [{ step }, last] = [study, line.moves.length];
  const stepTo = (/** @type {number} */ to) =>
    turnTo(page, { ...study, step: Math.min(Math.max(to, 0), last) });
  const show = (/** @type {number | null} */ move) => turnTo(page, { ...study, move, step: 0 });
  const arrangement = arrangementFor(innerWidth, innerHeight);
  const title = say(view.heading);

  const content = h(
    "main.table.lesson",
    { "data-arrangement": arrangement },
    h(
      "header",
      {},
      button(tr("Back to the lesson"), () => show(null), { icon: "back", class: "wordless" }),
      h("h1", { tabindex: -1 }, title),
      index + 1 < lesson.moves.length
        ? button(tr("Next"), () => show(index + 1), { class: "onward" })
        : button(tr("Done"), () => show(null), { class: "onward" }),
    ),
    h("div.caption", { role: "status", tabindex: 0 }, ...caption(view, line, step)),
    h(
      "div.steps",
      {},
      button(tr("Back to the start"), () => stepTo(0), {
        icon: "restart",
        class: "wordless",
        usable: step > 0,
      }),
      button(tr("Step back"), () => stepTo(step - 1), {
        icon: "undo",
        class: "wordless",
        usable: step > 0,
      }),
      button(step ? tr("Step on") : tr("Play the better move"), () => stepTo(step + 1), {
        icon: "play",
        class: "primary",
        usable: step < last,
      }),
    ),
    board.root,
    overlay,
  );
  const afterwards = () => {
    board.show(line.positions[step], arrangement, language);
    marked = movesToMark(view, line, step);
    drawMarks();
  };
  const keys = {
    ArrowLeft: () => stepTo(step - 1),
    ArrowRight: () => stepTo(step + 1),
    Home: () => stepTo(0),
    End: () => stepTo(last),
    Escape: () => show(null),
  };
  return { name: `lesson ${index}`, title, content, afterwards, keys };
}

// What the guest can learn from their last game: the way in, and the lesson's first page.

import { explain } from "../../common/refusal_text.js";
import { h } from "../../common/ui/markup.js";
import { button, icon, panel } from "../../common/ui/parts.js";
import { say, tr } from "../../common/words.js";
import { roomPage } from "./room.js";

/** @import { GameLesson } from "../../common/protocol.js" */
/** @import { Session } from "../network/session.js" */
/** @import { Page, Screen, Study } from "./screen.js" */

/** @param {Page} page @param {Study | null} study None goes back to the room. */
export function turnTo(page, study) {
  page.study = study;
  page.draw();
}

/** Nothing unless there is a lesson to be had. @param {Page} page @param {Session} session */
export function lessonButton(page, { lesson, status }) {
  const race = lesson.offered;
  if (race === null || status === "ended") return null;
  const open = () => {
    if (lesson.refusal) lesson.askAgain();
    turnTo(page, { race, move: null, step: 0 });
  };
  return button(tr("Learn from your game"), open, { icon: "hint", class: "learn" });
}

/** @param {Page} page @param {Session} session @param {Study} study @returns {Screen} */
export function overview(page, session, study) {
  const { answer, refusal } = session.lesson;
  const title = tr("Learn from your game");
  const tryAgain = () => {
    session.lesson.askAgain();
    page.draw();
  };
  let said = [h("p.muted", {}, tr("Going through your moves…"))];
  if (answer) said = answer.summary.map((sentence) => h("p", {}, say(sentence)));
  else if (refusal) said = [h("p", {}, explain(refusal))];
  const panels = [
    h("div.panel", { role: "status" }, ...said),
    refusal?.code === "lesson_failed" && button(tr("Try again"), tryAgain, { icon: "restart" }),
    answer?.advice && panel(tr("Next time"), h("p.advice", {}, say(answer.advice))),
  ];
  const columns = [panels, [answer && movesToLearnFrom(page, answer, study)]];
  const footer = [
    session.friendly.waiting && h("p.muted", {}, say(session.friendly.waiting)),
    button(tr("Back to the results"), () => turnTo(page, null), { icon: "back" }),
  ];
  const content = roomPage(page, session, { above: "", title, below: "" }, columns, footer);
  return { name: "lesson", title, content, keys: { Escape: () => turnTo(page, null) } };
}

/** @param {Page} page @param {GameLesson} lesson @param {Study} study */
function movesToLearnFrom(page, { moves }, study) {
  const items = moves.map(({ heading }, move) => {
    const onclick = () => turnTo(page, { ...study, move, step: 0 });
    const props = { type: "button", class: move === 0 && "primary", onclick };
    return h("li", {}, h("button", props, say(heading), icon("next")));
  });
  if (!items.length) return null;
  return panel(
    tr("See it on the board"),
    h("ol.costly-moves", {}, ...items),
    moves.some(({ cost }) => cost !== null) &&
      h("p.muted", {}, tr("A move's cost is how much longer it made your shortest way to win.")),
  );
}

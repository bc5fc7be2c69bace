// The rules and the first steps, for one who has yet to spend an attempt.

import { STANDARD_RULES } from "../common/constants.js";
import { preferences } from "../common/persistence.js";
import { notify } from "../common/ui/announcing.js";
import { closeAnd, frame } from "../common/ui/dialog_frame.js";
import { button, terms } from "../common/ui/parts.js";
import { tr } from "../common/words.js";
import { rulesText } from "../seat/practice/rules_text.js";
import { firstSteps } from "../seat/screens/table/first_steps.js";
import { pressKey } from "../seat/table/keys.js";

/** @import { HomePage } from "./page.js" */

/** @param {HomePage} page */
export function showRules(page) {
  const learn = closeAnd(page, () => showFirstSteps(page));
  page.open(() =>
    frame(
      page,
      tr("How to play"),
      button(tr("Learn it in a minute"), learn, { icon: "play", class: "primary" }),
      terms(Object.values(rulesText(STANDARD_RULES)), "stacked"),
    ),
  );
}

/** @param {HomePage} page */
export function showFirstSteps(page) {
  let at = 0;
  const goToStep = (/** @type {number | null} */ step) => {
    if (step === null) return page.goTo(null);
    at = step;
    page.draw();
  };
  const screen = () => firstSteps(page, STANDARD_RULES, at, goToStep, false);
  const { table } = screen();
  const keyPressed = (/** @type {KeyboardEvent} */ event) => {
    if (table && pressKey(table, event)) event.preventDefault();
    else if (event.key === "Escape") page.goTo(null);
  };
  const close = () => {
    removeEventListener("keydown", keyPressed);
    table?.putBack();
    notify("");
  };
  addEventListener("keydown", keyPressed);
  document.body.classList.toggle("four-colour", preferences.fourColour);
  page.goTo({ screen, close });
}

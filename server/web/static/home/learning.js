// The rules and the first steps, for one who has yet to spend an attempt.

import { tr } from "../common/words.js";
import { notify } from "../seat/announcing.js";
import { preferences } from "../seat/network/persistence.js";
import { firstSteps } from "../seat/practice/first_steps.js";
import { rulesText } from "../seat/practice/rules_text.js";
import { frame, then } from "../seat/screens/dialog_frame.js";
import { button, terms } from "../seat/screens/parts.js";
import { pressKey } from "../seat/table/keys.js";

/** @import { Rules } from "../common/protocol.js" */
/** @import { HomePage } from "./page.js" */

/** @type {Rules} */
const STANDARD = { cells: 8, empty: "kings", build: "suit" };

/** @param {HomePage} page */
export function showRules(page) {
  const learn = then(page, () => showFirstSteps(page));
  page.open(() =>
    frame(
      page,
      tr("How to play"),
      button(tr("Learn it in a minute"), learn, { icon: "play", class: "primary" }),
      terms(Object.values(rulesText(STANDARD)), "stacked"),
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
  const screen = () => firstSteps(page, STANDARD, at, goToStep, false);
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

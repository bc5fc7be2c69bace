// Where a name, a code or a key is typed. What is wrong with it is said in `#problem`.

import { LONGEST_CLUB_NAME, LONGEST_LINE } from "../constants.js";
import { tr } from "../words.js";
import { h } from "./markup.js";

/** @import { Value } from "./markup.js" */

/** One that a phone's keyboard does not correct.
 * @param {string} text @param {(text: string) => void} typed @param {Record<string, Value>} more */
export function field(text, typed, more) {
  return h("input", {
    value: text,
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": "problem",
    oninput: ({ target }) => typed(/** @type {HTMLInputElement} */ (target).value),
    ...more,
  });
}

/** With its label.
 * @param {string} text @param {(text: string) => void} typed @param {Record<string, Value>} more */
export function nameField(text, typed, more = {}) {
  const input = field(text, typed, {
    id: "name",
    maxlength: LONGEST_LINE, // the server says if its own limit is lower
    dir: "auto",
    autocapitalize: "words",
    autocomplete: "nickname",
    ...more,
  });
  return [h("label", { for: "name" }, tr("Your name")), input];
}

/** With its label. @type {typeof nameField} */
export function clubNameField(text, typed, more = {}) {
  const input = field(text, typed, {
    id: "name",
    maxlength: LONGEST_CLUB_NAME,
    dir: "auto",
    ...more,
  });
  return [h("label", { for: "name" }, tr("The club's name")), input];
}

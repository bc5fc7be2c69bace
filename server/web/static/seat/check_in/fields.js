// Where a name, a code or a key is typed. What is wrong with it is said in `#problem`.

import { tr } from "../../common/words.js";
import { h } from "../markup.js";

/** @import { Value } from "../markup.js" */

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
    maxlength: 40,
    dir: "auto",
    autocapitalize: "words",
    autocomplete: "nickname",
    ...more,
  });
  return [h("label", { for: "name" }, tr("Your name")), input];
}

/** With its label. @type {typeof nameField} */
export function clubNameField(text, typed, more = {}) {
  const input = field(text, typed, { id: "name", maxlength: 60, dir: "auto", ...more });
  return [h("label", { for: "name" }, tr("The club's name")), input];
}

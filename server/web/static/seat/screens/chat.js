// A room's chat, and its ready-made phrases.

import { tr } from "../../common/words.js";
import { h } from "../markup.js";
import { button, panel } from "./parts.js";
import { asRead, phrases } from "./race_text.js";

/** @import { Session } from "../network/session.js" */
/** @import { Page } from "./screen.js" */

export const PHRASE_KEYS = ["i", "o", "j", "k"];

/** @param {Page} page @param {number} index */
export function sayPhrase(page, index) {
  page.visit.ask({ type: "say", text: [...phrases().keys()][index] });
}

/** @param {Page} page */
export function phraseButtons(page, afterwards = () => {}) {
  const say = (/** @type {number} */ index) => {
    afterwards();
    sayPhrase(page, index);
  };
  const buttons = [...phrases().values()].map((text, index) => button(text, () => say(index)));
  return h("div.phrases", {}, ...buttons);
}

/** @param {Page} page @param {Session} session */
export function chat(page, session) {
  const say = (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("say"));
    event.preventDefault();
    if (field.value.trim() && page.visit.ask({ type: "say", text: field.value })) field.value = "";
  };
  const lines = session.chat.map((said) =>
    h("p", {}, h("bdi.speaker", {}, said.name), " ", h("bdi", {}, asRead(said))),
  );
  const hint = tr("Say something…");
  return panel(
    tr("Chat"),
    h(
      "div.chat",
      { role: "log", "aria-label": tr("Chat"), tabindex: lines.length ? 0 : null },
      ...lines,
    ),
    phraseButtons(page),
    h(
      "form.say",
      { onsubmit: say },
      h("input", {
        id: "say",
        "aria-label": hint,
        placeholder: hint,
        maxlength: 300,
        dir: "auto",
        autocomplete: "off",
        enterkeyhint: "send",
      }),
      h("button", { type: "submit" }, tr("Send")),
    ),
  );
}

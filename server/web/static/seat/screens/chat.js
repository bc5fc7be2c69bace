// A room's chat, and its ready-made phrases.

import { h } from "../../common/ui/markup.js";
import { button, panel } from "../../common/ui/parts.js";
import { tr } from "../../common/words.js";

/** @import { Session } from "../network/session.js" */
/** @import { Page } from "./screen.js" */

export const PHRASE_KEYS = ["i", "o", "j", "k"];
let draft = ""; // outlasts the field, which goes when a race starts

/** Each is sent in English, as chat, and so reaches every reader in their own language. */
function phrases() {
  return new Map([
    ["Good luck!", tr("Good luck!")],
    ["Nice one!", tr("Nice one!")],
    ["So close!", tr("So close!")],
    ["Good game!", tr("Good game!")],
  ]);
}

/** @param {{text: string}} said */
export function asRead({ text }) {
  return phrases().get(text) ?? text;
}

/** @param {Page} page @param {number} index */
export function sayPhrase(page, index) {
  page.visit.session?.say([...phrases().keys()][index]);
  page.draw();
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
    if (!field.value.trim()) return;
    session.say(field.value);
    draft = field.value = "";
    page.draw();
  };
  const keepDraft = (/** @type {Event} */ { target }) => {
    draft = /** @type {HTMLInputElement} */ (target).value;
  };
  const lines = session.chat.lines.map((said) =>
    h("p", {}, h("bdi.speaker", {}, said.name), " ", h("bdi", {}, asRead(said))),
  );
  const waiting = session.chat.unconfirmed.map((text) =>
    h("p.muted", {}, h("bdi", {}, asRead({ text })), " ", h("small", {}, tr("Sending…"))),
  );
  const hint = tr("Say something…");
  return panel(
    tr("Chat"),
    h(
      "div.chat",
      { role: "log", "aria-label": tr("Chat"), tabindex: lines.length ? 0 : null },
      ...lines,
    ),
    h("div.unsaid", {}, ...waiting),
    phraseButtons(page),
    h(
      "form.say",
      { onsubmit: say },
      h("input", {
        id: "say",
        value: draft,
        oninput: keepDraft,
        "aria-label": hint,
        placeholder: hint,
        maxlength: session.longestChat,
        dir: "auto",
        autocomplete: "off",
        enterkeyhint: "send",
      }),
      h("button", { type: "submit" }, tr("Send")),
    ),
  );
}

/** Whether the chat's latest line is on the screen, and not behind the footer. */
export function chatIsInView() {
  const line = document.querySelector(".chat > :last-child")?.getBoundingClientRect();
  const footer = document.querySelector(".room > footer")?.getBoundingClientRect();
  return Boolean(
    line && line.top >= 0 && line.bottom <= Math.min(footer?.top ?? Infinity, innerHeight),
  );
}

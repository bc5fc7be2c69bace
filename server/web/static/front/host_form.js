// Making a room or a club: a name, and the server's key if it wants one.

import { LONGEST_HOSTING_KEY } from "../common/constants.js";
import { explain } from "../common/refusal_text.js";
import { goOnTo, read, write } from "../common/storage.js";
import { field } from "../common/ui/fields.js";
import { h } from "../common/ui/markup.js";
import { tr } from "../common/words.js";

/** @import { Refusal } from "../common/refusal_text.js" */
/** @import { Purpose } from "./purposes.js" */

const ABOUT_THE_KEY = ["hosting_key_needed", "wrong_hosting_key"];

export class HostForm {
  #name;
  /** @type {string} */ #key = read("hosting")?.key ?? "";
  #asksForKey;
  #busy = false;
  /** @type {Refusal | null} */ #refusal = null;
  #changed;

  /** @param {Purpose} purpose @param {boolean} needsKey @param {() => void} changed */
  constructor(purpose, needsKey, changed) {
    this.purpose = purpose;
    this.#name = purpose.name;
    this.#asksForKey = needsKey && !this.#key;
    this.#changed = changed;
  }

  view() {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!this.#busy) this.#host();
    };
    const typeName = (/** @type {string} */ name) => {
      this.#name = name;
      this.#show(null);
    };
    const { promise, submit } = this.purpose.words();
    const state = this.#busy ? tr("Connecting…") : promise;
    const problem = this.#refusal && explain(this.#refusal);
    return h(
      "form",
      { onsubmit },
      ...this.purpose.field(this.#name, typeName),
      this.#asksForKey && h("label", { for: "key" }, tr("Hosting key")),
      this.#asksForKey && this.#keyField(),
      h("p", { id: "problem", role: "alert", class: problem ? "bad" : "muted" }, problem || state),
      h("button.primary", { type: "submit" }, submit),
    );
  }

  #keyField() {
    const typeKey = (/** @type {string} */ key) => {
      this.#key = key;
      this.#show(null);
    };
    return field(this.#key, typeKey, {
      id: "key",
      maxlength: LONGEST_HOSTING_KEY,
      placeholder: tr("From the server's owner"),
      autocapitalize: "none",
    });
  }

  async #host() {
    const name = this.#name.trim();
    if (!name) return this.#refused({ code: "", message: this.purpose.words().nameless });
    this.#busy = true;
    this.#show(null);
    const answer = await this.purpose.make(name, this.#key);
    if ("refusal" in answer) return this.#refused(answer.refusal);
    if (this.#key) write("hosting", { key: this.#key });
    goOnTo(answer.url);
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const aboutTheKey = ABOUT_THE_KEY.includes(refusal.code);
    this.#asksForKey ||= aboutTheKey;
    this.#busy = false;
    this.#show(refusal);
    document.getElementById(aboutTheKey ? "key" : "name")?.focus();
  }

  /** @param {Refusal | null} refusal */
  #show(refusal) {
    this.#refusal = refusal;
    this.#changed();
  }
}

// Joining by a room's code, which is checked here so that a slip can be mended.

import { lookUp } from "../common/network/lookup.js";
import { explain } from "../common/refusal_text.js";
import { field } from "../common/ui/fields.js";
import { h } from "../common/ui/markup.js";
import { tr } from "../common/words.js";
import { roomPath, seatUrl } from "./server.js";

const LONGEST_CODE = 16; // that the server has a page for

/** Without its case, spaces and dashes; or out of a link, or of a message that has one.
 * @param {string} typed */
function codeIn(typed) {
  const text = typed.normalize("NFKC");
  const linked = text.match(/\/([a-z]+)\/play\b/i) ?? text.match(/\/([a-z]{5,8})\W*$/i);
  const letters = [...(linked?.[1] ?? text).toUpperCase().replace(/[^\p{L}\p{N}]/gu, "")];
  return letters.slice(0, LONGEST_CODE).join("");
}

export class JoinForm {
  #typed = "";
  /** @type {() => string} In whichever language is shown by then. */ #problem = () => "";
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {boolean} isTheOnlyWayIn */
  view(isTheOnlyWayIn) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#join();
    };
    const typeCode = (/** @type {string} */ text) => {
      this.#typed = text;
      this.#complain(() => "");
    };
    const input = field(this.#typed, typeCode, { id: "code", autocapitalize: "characters" });
    const join = h("button", { type: "submit", class: isTheOnlyWayIn && "primary" }, tr("Join"));
    return h(
      "form",
      { onsubmit },
      h("label", { for: "code" }, tr("Join by a room code")),
      h("div.say", {}, input, join),
      h("p.bad", { id: "problem", role: "alert" }, this.#problem()),
    );
  }

  async #join() {
    const code = codeIn(this.#typed);
    if (!code) return this.#complain(() => tr("Type the code that the host's lobby shows."));
    // If there is no answer, the room's own page says why.
    if ((await lookUp(roomPath(code), "", ""))?.type === "gone")
      this.#complain(() => explain({ code: "no_such_room", values: { code } }));
    else location.assign(seatUrl(code));
  }

  /** @param {() => string} problem */
  #complain(problem) {
    this.#problem = problem;
    this.#changed();
  }
}

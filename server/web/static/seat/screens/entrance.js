// The door: a name, and why the room said no if it did.

import { tr } from "../../common/words.js";
import { h } from "../markup.js";
import { preferences } from "../network/keeping.js";
import { button, languages } from "./parts.js";
import { dotted, explain } from "./race_text.js";

/** @import { Child } from "../markup.js" */
/** @import { Page, Screen } from "./screen.js" */

// After these, no name would help.
const NO_WAY_IN = [
  "no_such_room",
  "room_closed",
  "too_many_wrong_codes",
  "client_too_old",
  "server_too_old",
];

/** @param {Page} page @returns {Screen} */
export function entrance(page) {
  const { visit } = page;
  const refusal = visit.turnedAway;
  const door = (
    /** @type {string} */ name,
    /** @type {string} */ title,
    /** @type {Child[]} */ ...content
  ) => ({
    name: `door ${name}`,
    title,
    content: h(
      "main.door",
      {},
      h(
        "div.fan",
        { "aria-hidden": "true" },
        ...[43, 46, 48].map((card) => h(`span.picture-${card}`)),
      ),
      h("p.brand", {}, tr("Eight Off")),
      h("h1", { tabindex: -1 }, title),
      ...content,
      languages(page),
    ),
  });
  const again = button(tr("Try again"), () => location.reload());

  if (visit.session?.ticket.seated) return door("back", tr("Connecting…"));
  if (refusal && visit.canReturn) {
    const text = refusal.code === "replaced" ? tr("Play here instead") : tr("Try again");
    const back = button(text, () => visit.comeBack(), { class: "primary" });
    return door("away", tr("You are out of the room"), h("p", {}, explain(refusal)), back);
  }
  if (refusal && ["no_such_room", "room_closed"].includes(refusal.code)) {
    const title =
      refusal.code === "room_closed"
        ? tr("The room has closed.")
        : tr("There is no room {code}", { code: visit.code });
    return door(
      "closed",
      title,
      h("p", {}, tr("Check the link, or ask the host for a new one.")),
      again,
    );
  }
  if (refusal && NO_WAY_IN.includes(refusal.code)) {
    return door("closed", tr("You cannot come in just now"), h("p", {}, explain(refusal)), again);
  }
  if (refusal?.code === "name_like_listed" && visit.ticket) {
    const [{ name: typed, watcher }, name] = [visit.ticket, refusal.values?.name ?? ""];
    const deny = () => {
      visit.isNot.push(name);
      visit.join(typed, watcher);
    };
    return door(
      "listed",
      tr("Are you {name}?", { name }),
      h("p", {}, tr("You typed {typed}, and the list of entrants has {name}.", { typed, name })),
      button(tr("Yes, that is me"), () => visit.join(name, watcher), { class: "primary" }),
      button(tr("No, someone else"), deny),
    );
  }
  return door("name", tr("Join room {code}", { code: visit.code }), form(page));
}

/** @param {Page} page */
function form({ visit, draw }) {
  const join = (/** @type {boolean} */ watcher) => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
    if (field.value.trim()) visit.join(field.value.trim(), watcher);
    else visit.turnedAway = { code: "", message: tr("Type your name first.") };
    draw();
    if (!visit.session) field.focus();
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    join(false);
  };
  const advice =
    visit.turnedAway?.code === "name_taken" &&
    tr("If that is you, go back to where you joined, or ask the host to free the name.");
  const problem = visit.turnedAway && dotted([explain(visit.turnedAway), advice], " ");
  const state = visit.session ? tr("Connecting…") : visit.left && tr("You have left the room.");
  return h(
    "form",
    { onsubmit: submit },
    h("label", { for: "name" }, tr("Your name")),
    h("input", {
      ...{ id: "name", value: preferences.name, maxlength: 40, dir: "auto", spellcheck: "false" },
      ...{
        autocomplete: "nickname",
        autocapitalize: "words",
        autocorrect: "off",
        enterkeyhint: "go",
      },
      "aria-describedby": "problem",
    }),
    h("p", { id: "problem", role: "alert", class: problem ? "bad" : "muted" }, problem || state),
    h("button.primary", { type: "submit" }, tr("Join")),
    button(tr("I only watch"), () => join(true), { icon: "eye" }),
  );
}

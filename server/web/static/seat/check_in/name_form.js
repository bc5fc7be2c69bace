// The guest's name: typed, or in a tournament picked from those who are not here yet.

import { explain } from "../../common/refusal_text.js";
import { nameField } from "../../common/ui/fields.js";
import { h } from "../../common/ui/markup.js";
import { button } from "../../common/ui/parts.js";
import { joined, tr } from "../../common/words.js";

/** @import { Page } from "../screens/screen.js" */
/** @import { Visit } from "../visit.js" */
/** @import { NameChoice } from "./expected.js" */

const UNSURE = "name_like_listed";

/** @param {Page} page */
export function nameForm({ visit, draw }) {
  const { checkIn } = visit;
  const typed = checkIn.text.trim();
  const complain = (/** @type {string} */ code, message = "") => {
    visit.turnedAway = { code, message };
    draw();
    // A phone's keyboard would hide the names that there are to pick from.
    document.getElementById(code === UNSURE ? "problem" : "name")?.focus();
  };
  const join = () => {
    const name = checkIn.expected.meant(checkIn.text.trim());
    if (name) visit.join(name);
    else if (checkIn.text.trim()) complain(UNSURE);
    else
      complain(
        "",
        checkIn.hasList ? tr("Pick your name, or type it.") : tr("Type your name first."),
      );
  };
  const watch = () =>
    typed ? visit.join(typed, { watcher: true }) : complain("", tr("Type your name first."));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (visit.isLeaving) join();
    else checkIn.whenAnswered(join);
    draw();
  };
  const type = (/** @type {string} */ text) => {
    checkIn.type(text);
    visit.turnedAway = null;
    draw();
  };
  const problem = problemOf(visit);
  return h(
    "form",
    { onsubmit },
    ...nameField(checkIn.text, type, {
      autocomplete: checkIn.hasList ? "off" : "nickname",
      "data-optional": checkIn.hasList && matchMedia("(pointer: coarse)").matches,
    }),
    h(
      "p",
      { id: "problem", role: "alert", tabindex: -1, class: problem ? "bad" : "muted" },
      problem || stateOf(visit),
    ),
    ...(checkIn.listsNames
      ? choices(visit, typed)
      : [h("button.primary", { type: "submit" }, tr("Join"))]),
    button(tr("I only watch"), watch, { icon: "eye", class: checkIn.listsNames && "quiet" }),
  );
}

/** @param {Visit} visit */
function problemOf({ turnedAway: refusal, checkIn }) {
  if (!refusal) return "";
  if (refusal.code === UNSURE && checkIn.listsNames)
    return tr("Pick your name. If it is not here, join under the one that you typed.");
  const advice =
    refusal.code === "name_taken" &&
    tr("If that is you, go back to where you joined, or ask the host to free the name.");
  return joined([explain(refusal), advice], " ");
}

/** @param {Visit} visit */
function stateOf({ connection, checkIn, left, isJoining, isLeaving }) {
  if (isJoining)
    return connection?.trouble ? explain({ code: connection.trouble }) : tr("Connecting…");
  if (checkIn.freed) {
    return tr(
      "You are no longer checked in as {name}. The organiser has freed the seat, or merged two entries.",
      { name: checkIn.freed },
    );
  }
  const facts = [
    left && tr("You have left the room."),
    isLeaving &&
      connection?.isCutOff &&
      tr("The others are told when there is a connection again."),
    checkIn.hasList && tr("Pick your name, or type it."),
  ];
  return joined(facts, " ");
}

/** @param {Visit} visit @param {string} typed */
function choices(visit, typed) {
  const { expected, owner, answered } = visit.checkIn;
  const found = expected.found(typed);
  const own = typed || (expected.list.you ? "" : owner);
  const walkIn = () => visit.join(own, { isNot: expected.alike(own) });
  return [
    h("ul.choices", {}, ...found.map((choice) => choiceLine(visit, choice))),
    !found.length && h("p.muted.none", {}, answered ? tr("No name to pick.") : tr("Connecting…")),
    own &&
      !expected.listed(own) &&
      button(tr("Not on the list? Join as {name}", { name: own }), walkIn, {
        class: joined(["walk-in", !found.length && "primary"], " "),
        usable: answered,
      }),
  ];
}

/** @param {Visit} visit @param {NameChoice} choice */
function choiceLine(visit, choice) {
  const { expected } = visit.checkIn;
  const { name, you, due } = choice;
  const free = expected.isFree(choice);
  const mark = due ? tr("In the next heat") : you && tr("Last time");
  const note = free ? mark : tr("Checked in");
  return h(
    "li",
    { key: name },
    h(
      "button",
      {
        type: "button",
        class: free && (you || (due && !expected.list.you)) && "primary",
        "aria-disabled": !free && "true",
        onclick: () => free && visit.join(name, { isNot: expected.alike(name) }),
      },
      h("bdi", {}, name),
      note && h("small", {}, ` ${note}`),
    ),
  );
}

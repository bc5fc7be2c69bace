// Saying who one is, once for each browser.

import { preferences } from "../common/persistence.js";
import { explain } from "../common/refusal_text.js";
import { begins } from "../common/spelling.js";
import { nameField } from "../common/ui/fields.js";
import { h } from "../common/ui/markup.js";
import { button, titlePage } from "../common/ui/parts.js";
import { tr } from "../common/words.js";
import { clubName } from "./frame.js";

/** @import { Screen } from "../common/ui/page.js" */
/** @import { HomePage } from "./page.js" */

const MOST_OFFERED = 5;
let typed = preferences.name;

/** On a shared tablet, or after a slip. @param {HomePage} page */
export function changeWho(page) {
  [typed, page.visit.isChanging] = ["", true];
  page.goTo(null);
}

/** @param {HomePage} page @returns {Screen} */
export function whoScreen(page) {
  const { visit } = page;
  const title = clubName(visit);
  const cancel = () => {
    [visit.isChanging, visit.mayMean, visit.nameRefusal] = [false, [], null];
    page.draw();
  };
  const content = titlePage(
    page,
    title,
    h("p", {}, tr("A race at solitaire every day, with the same cards for all of us.")),
    whoForm(page),
    visit.isChanging && button(tr("Cancel"), cancel, { class: "quiet" }),
  );
  return { name: "who", title, content };
}

/** @param {HomePage} page */
export function whoForm({ visit, draw }) {
  const name = typed.trim();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!name) visit.nameRefusal = { code: "say_who_first" };
    else if (!visit.saying) visit.sayWho(name);
    draw();
  };
  const type = (/** @type {string} */ text) => {
    [typed, visit.nameRefusal, visit.mayMean] = [text, null, []];
    draw();
  };
  const trouble = visit.session?.connection.trouble;
  const refusal = trouble ? { code: trouble } : visit.nameRefusal;
  const isAsked = visit.mayMean.length > 0;
  let said = isAsked
    ? tr("The club has someone with a name like that.")
    : tr("If you are a member already, type the same name.");
  if (visit.saying) said = tr("Connecting…");
  const look = refusal ? "bad" : "muted";
  const members = visit.home?.members.map(([, member]) => member) ?? [];
  const begun = members.filter((member) => name && begins(name, member)).slice(0, MOST_OFFERED);
  const choices = (isAsked ? visit.mayMean : begun).map((member) =>
    button(tr("I am {name}", { name: member }), () => visit.sayWho(member), {
      key: member,
      class: isAsked ? "walk-in primary" : "walk-in",
    }),
  );
  return h(
    "form",
    { onsubmit },
    ...nameField(typed, type, { "data-first": true }),
    h("p", { id: "problem", role: "alert", class: look }, refusal ? explain(refusal) : said),
    !isAsked && h("button.primary", { type: "submit" }, tr("Join")),
    ...choices,
    isAsked &&
      button(tr("No, I am new: {name}", { name }), () => visit.sayWho(name, true), {
        class: "walk-in",
      }),
  );
}

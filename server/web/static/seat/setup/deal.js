// The field in which the host chooses a deal. The server tells nobody its number, not even them.

import { h } from "../../common/ui/markup.js";
import { button } from "../../common/ui/parts.js";
import { say, tr } from "../../common/words.js";
import settings from "./settings.js";

/** @import { Session } from "../network/session.js" */
/** @import { RoomView } from "../../common/protocol.js" */
/** @import { Page } from "../screens/screen.js" */
/** @import { RaceSetting } from "./settings.js" */

// As in shared/engine/deals.py: groups are of three, so that "1.5" is not read as 15.
const TYPED_NUMBER = /^#?\s*(?:MS)?\s*(\d{1,20}|\d{1,3}(?:[.,'’ ]\d{3}){1,6})$/i;

let typed = "";
let typedAfterRace = 0;
let timesForgotten = 0;

export function forgetTypedDeal() {
  typed = "";
  timesForgotten += 1;
}

/** Null for a random deal, or else what is wrong with it.
 * @param {string} text @returns {number | null | {problem: string}} */
function dealIn(text) {
  if (!text) return null;
  const digits = text.normalize("NFKC").match(TYPED_NUMBER)?.[1].replace(/\D/g, "");
  if (!digits) {
    const problem = tr("“{text}” is not a deal number. Type a whole number such as 617.", { text });
    return { problem };
  }
  const number = Number(digits);
  if (number >= 1 && number <= settings.lastDeal) return number;
  const problem = tr("Deal numbers run from 1 to 8,589,934,591, not {number}.", { number: digits });
  return { problem };
}

/** What is wrong with the deal that is typed for the next race, if anything. @param {RoomView} room */
export function dealProblem({ race }) {
  const lastRace = race?.number ?? 0;
  if (typedAfterRace !== lastRace) forgetTypedDeal(); // a chosen deal is played once
  typedAfterRace = lastRace;
  const deal = dealIn(typed.trim());
  return typeof deal === "object" ? (deal?.problem ?? "") : "";
}

/** @param {Page} page @param {Session} session @param {RoomView} room @param {RaceSetting} setting */
export function dealRow({ visit, draw }, session, room, setting) {
  const problem = dealProblem(room);
  // Sent with each key, since a tap on the start need not take the focus from the field.
  const oninput = (/** @type {Event} */ { target }) => {
    typed = /** @type {HTMLInputElement} */ (target).value;
    const chosen = dealIn(typed.trim());
    visit.ask({ type: "configure", deal: typeof chosen === "number" ? chosen : null });
    draw();
  };
  const { deal_note: note, deal_in_doubt: inDoubt } = session.friendly.setup ?? {};
  const chosenElsewhere = !typed && room.deal_check !== "random";
  const field = h("input", {
    id: "deal",
    key: timesForgotten,
    value: typed,
    maxlength: 24,
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: chosenElsewhere ? tr("A chosen deal") : say(setting.note),
    "aria-describedby": "deal-note",
    oninput,
  });
  const backToRandom = () => {
    if (visit.ask({ type: "configure", deal: null })) forgetTypedDeal();
    draw();
  };
  const isChosen = Boolean(typed) || chosenElsewhere;
  const tone = problem || inDoubt ? "bad" : room.deal_check === "winnable" && "good";
  return h(
    "div.deal",
    {},
    h("label", { for: "deal" }, say(setting.label)),
    h("div.say", {}, field, isChosen && button(tr("Random"), backToRandom)),
    h("small", { id: "deal-note", role: "status", class: tone }, problem || say(note)),
  );
}

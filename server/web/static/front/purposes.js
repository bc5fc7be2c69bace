// What the front page can have the server make: a room, or a club.

import { VERSION } from "../common/constants.js";
import { prefer, preferences, randomToken, TicketStore } from "../common/persistence.js";
import { clubNameField, nameField } from "../common/ui/fields.js";
import { tr } from "../common/words.js";
import { ask } from "./asking.js";
import { ROOT_PATH, seatUrl } from "./server.js";

/** @import { Refusal } from "../common/refusal_text.js" */

/** @typedef {object} Purpose
 * @property {string} name That the field begins with.
 * @property {typeof nameField} field
 * @property {() => Record<"title" | "promise" | "submit" | "nameless", string>} words
 * @property {(name: string, key: string) => Promise<{url: string} | {refusal: Refusal}>} make
 * Gives the page to go on to. */

/** Its seat is taken up on the room's own page. @type {Purpose} */
export const ROOM = {
  name: preferences.name,
  field: nameField,
  words: () => ({
    title: tr("Host a race"),
    promise: tr("You get a link to send to your friends."),
    submit: tr("Make the room"),
    nameless: tr("Type your name first."),
  }),
  async make(name, hosting_key) {
    const token = randomToken();
    // Private, since a phone has no way to take the room off a network's list.
    const room = { private: true, keep_open: true, hosting_key };
    const asked = await ask({ type: "hello", version: VERSION, name, token, ...room }, "welcome");
    if ("refusal" in asked) return asked;
    const { code } = asked.answer;
    prefer({ name });
    new TicketStore(code).hold({ token, name, watcher: false, seated: true, acts: [] });
    return { url: seatUrl(code) };
  },
};

/** @type {Purpose} */
export const CLUB = {
  name: "",
  field: clubNameField,
  words: () => ({
    title: tr("Start a club"),
    promise: tr(
      "For a family, friends or colleagues: one link that lasts, with a race every day that each plays when they like.",
    ),
    submit: tr("Start the club"),
    nameless: tr("Give the club a name first."),
  }),
  async make(name, hosting_key) {
    const start = (/** @type {string} */ time_zone) =>
      ask({ type: "start_club", name, time_zone, hosting_key }, "club_started");
    let asked = await start(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
    // There is no field to mend it in, and the organiser can change it afterwards.
    if ("refusal" in asked && asked.refusal.code === "bad_time_zone") asked = await start("");
    if ("refusal" in asked) return asked;
    return { url: `${ROOT_PATH}${asked.answer.organiser_link}${location.search}#new` };
  },
};

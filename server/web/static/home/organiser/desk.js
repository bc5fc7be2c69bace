// The organiser's own connection to the club, which is open only while their screen is.

import { rememberClub } from "../../common/clubs.js";
import { explain } from "../../common/refusal_text.js";
import { notify } from "../../common/ui/announcing.js";
import { dropKey, keyIn } from "../address.js";
import { ClubSession } from "../club_session.js";

/** @import { ClubView, OwnLink, Report, Request } from "../../common/protocol.js" */
/** @import { HomePage } from "../page.js" */

export class Desk {
  /** @type {ClubView | null} */ club = null;
  /** @type {OwnLink | null} The last that was asked for. */ ownLink = null;
  /** Why the last order was refused, until something else is typed. */ problem = "";
  /** @type {(() => void) | null} For when the order has been carried out. */ #done = null;
  #page;

  /** @param {HomePage} page */
  constructor(page) {
    const { visit } = page;
    let key = "";
    this.#page = page;
    this.session = new ClubSession({
      greeting: () => {
        [key, this.#done] = [visit.club.organiserKey ?? "", null];
        return { type: "open_club", key };
      },
      take: (report) => this.#take(report),
      ended: (why) => {
        const isOld = ["no_such_club", "not_the_organiser"].includes(why.code);
        if (isOld) dropKey(visit.club, key);
        if (why.code !== "club_deleted") notify(explain(isOld ? { code: "no_such_club" } : why));
        page.goTo(null);
      },
      changed: page.draw,
    });
  }

  /** @param {Request} request @param {() => void} done */
  order(request, done = () => {}) {
    this.problem = "";
    if (this.session.ask(request)) this.#done = done;
  }

  /** @param {Report} report */
  #take(report) {
    const done = this.#done;
    if (report.type === "own_link") this.ownLink = report;
    if (report.type === "refused") {
      [this.problem, this.#done] = [explain(report), null];
      if (!document.querySelector("dialog[open] #problem")) notify(this.problem);
    }
    if (report.type !== "club") return;
    [this.club, this.#done] = [report, null];
    const { organiser_link: link } = report;
    if (link) rememberClub(this.#page.visit.id, { organiserKey: keyIn(link) });
    done?.();
  }
}

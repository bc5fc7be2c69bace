// What a room with others in it shows: the door, the warm-up and the others' boards.

import { joinScreen } from "./check_in/join_screen.js";
import { meanwhile, warmUp } from "./screens/table/warm_up.js";
import { watching } from "./screens/table/watching.js";

/** @import { RoomView } from "../common/protocol.js" */
/** @import { Session } from "./network/session.js" */
/** @import { Company, Page, RoomKind } from "./screens/screen.js" */

let watchedRace = 0;

/** @param {Page} page @param {Session} session @param {RoomView} room @param {Company} company */
function inside(page, session, room, company) {
  if (page.practice.isWarmingUp) return warmUp(page, session, company);
  // Once each time that the boards open, so that going back to the standings is possible.
  const number = session.race?.number ?? 0;
  if (session.canWatch && watchedRace !== number) {
    watchedRace = number;
    page.watched = page.followed ?? (session.seat?.watcher ? 0 : null);
  }
  if (session.canWatch) page.followed = page.watched;
  else page.watched = null;
  if (page.watched !== null) return watching(page, session);
  session.watch(null);
  return company.screen(page, session, room);
}

/** @param {(session: Session) => Company} companyOf @returns {RoomKind} */
export function inCompany(companyOf) {
  return {
    outside: joinScreen,
    inside: (page, session, room) => inside(page, session, room, companyOf(session)),
    meanwhile: (session) => meanwhile(session, companyOf(session)),
  };
}

// What a room with others in it shows: the check-in, the warm-up and the others' boards.

import { joinScreen } from "./check_in/join_screen.js";
import { meanwhile, warmUp } from "./screens/table/warm_up.js";
import { watching } from "./screens/table/watching.js";

/** @import { RoomView } from "../common/protocol.js" */
/** @import { Session } from "./network/session.js" */
/** @import { RoomScreens, Page, RoomKind } from "./screens/screen.js" */

let watchedRace = 0;

/** @param {Page} page @param {Session} session @param {RoomView} room @param {RoomScreens} screens */
function inside(page, session, room, screens) {
  if (page.practice.isWarmingUp) return warmUp(page, session, screens);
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
  return screens.screen(page, session, room);
}

/** @param {(session: Session) => RoomScreens} screensOf @returns {RoomKind} */
export function withOthers(screensOf) {
  return {
    outside: joinScreen,
    inside: (page, session, room) => inside(page, session, room, screensOf(session)),
    meanwhile: (session) => meanwhile(session, screensOf(session)),
  };
}

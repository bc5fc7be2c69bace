// The seat among friends, or in a tournament.

import { joinScreen } from "./check_in/join_screen.js";
import { lobby } from "./screens/lobby.js";
import { meanwhile, warmUp } from "./screens/table/warm_up.js";
import { watching } from "./screens/table/watching.js";
import { tournament } from "./screens/tournament.js";
import { show } from "./showing.js";

/** @import { RoomKind } from "./screens/screen.js" */

let watchedRace = 0;

/** @type {RoomKind["inside"]} */
function inside(page, session, room) {
  if (page.practice.isWarmingUp) return warmUp(page, session);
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
  return session.event ? tournament(page, session, session.event) : lobby(page, session, room);
}

show({ outside: joinScreen, inside, meanwhile });

// From the home to a room: the seat's ticket is made here, and taken up on the room's own page.

import { memberKey, rememberClub } from "../common/clubs.js";
import { deviceSecret, randomToken, TicketStore } from "../common/persistence.js";
import { stepTo } from "../common/storage.js";
import { ROOT_PATH } from "./address.js";

/** @import { KnownClub } from "../common/clubs.js" */

const CODES_KEPT = 30;

/** On a shared tablet, the one that is kept may be another's.
 * @param {string} code @param {string} name */
function ownTicket(code, name) {
  const { ticket } = new TicketStore(code);
  return ticket?.name === name && !ticket.leaving ? ticket : null;
}

/** @param {string} code */
export function isSeatedIn(code) {
  const { ticket } = new TicketStore(code);
  return Boolean(ticket?.seated && !ticket.leaving);
}

/** The last one again, so that moves which were never sent are not lost.
 * @param {KnownClub} club @param {string} kind @param {string} name */
export function tokenFor({ rooms = {} }, kind, name) {
  return ownTicket(rooms[kind], name)?.token ?? randomToken();
}

/** @param {KnownClub} club @param {string} code
 * @param {{kind: string, token: string, name: string}} seat That the server has given. */
export function takeSeat(club, code, { kind, token, name }) {
  const last = club.rooms?.[kind];
  if (last && last !== code) new TicketStore(last).forget(); // or there would be one for each day
  if (ownTicket(code, name)?.token !== token) hold(club, code, { token, name, seated: true });
  enter(club, kind, code);
}

/** @param {KnownClub} club @param {string} code A tournament's. @param {string} name */
export function checkIn(club, code, name) {
  if (name && !ownTicket(code, name))
    hold(club, code, { token: randomToken(), name, seated: false });
  enter(club, "tournament", code);
}

/** @param {KnownClub} club @param {string} code
 * @param {{token: string, name: string, seated: boolean}} seat */
function hold({ id }, code, seat) {
  const known = { device: deviceSecret(id), memberKey: memberKey(id) };
  new TicketStore(code).hold({ ...seat, ...known, watcher: false, acts: [] });
}

/** @param {KnownClub} club @param {string} kind @param {string} code */
function enter({ id, rooms, ledTo = [] }, kind, code) {
  const codes = [...new Set([code, ...ledTo])].slice(0, CODES_KEPT);
  rememberClub(id, { rooms: { ...rooms, [kind]: code }, ledTo: codes });
  stepTo(`${ROOT_PATH}/${code}/play${location.search}`);
}

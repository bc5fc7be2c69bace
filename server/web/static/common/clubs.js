// The clubs that this browser has been to, and its ways into them.

import { keysAfter, read, write } from "./storage.js";

/** @typedef {object} KnownClub
 * @property {string} id
 * @property {string} [name]
 * @property {string} [root] The path of the server, to which each link is added.
 * @property {string} [secret] The key in the members' link.
 * @property {string} [organiserKey]
 * @property {boolean} [justStarted] Until its organiser says that their link is kept.
 * @property {number} [member] Whom this browser has said that it is.
 * @property {Record<string, string>} [rooms] The last code of each kind that the home led to.
 * @property {string[]} [ledTo] The latest codes of any kind, since old tabs and Back return to them.
 * @property {number} [at] When it was last visited. */

/** @param {string} id @returns {KnownClub} */
export function knownClub(id) {
  return { ...read(`club ${id}`), id };
}

/** @param {string} id @param {Partial<KnownClub>} changes */
export function rememberClub(id, changes) {
  write(`club ${id}`, { ...knownClub(id), ...changes });
}

/** @param {string} id */
export function forgetClub(id) {
  for (const kind of ["club", "member", "device"]) write(`${kind} ${id}`, null);
}

/** Those that it has a way into, the latest first. */
export function knownClubs() {
  return keysAfter("club ")
    .map(knownClub)
    .filter(homeOf)
    .sort((one, other) => (other.at ?? 0) - (one.at ?? 0));
}

/** The club from whose home this browser came to a room. @param {string} code */
export function clubWithRoom(code) {
  return knownClubs().find(({ ledTo = [] }) => ledTo.includes(code));
}

/** From the last own link that was opened here. @param {string} id @returns {string} */
export function memberKey(id) {
  return read(`member ${id}`)?.key ?? "";
}

/** @param {string} id @param {string} key None forgets it. */
export function keepMemberKey(id, key) {
  write(`member ${id}`, key ? { key } : null);
}

/** By the members' link, unless that has been replaced. @param {KnownClub} club */
export function homeOf({ id, root = "", secret, organiserKey }) {
  if (secret) return `${root}/club/${secret}/home`;
  if (organiserKey) return `${root}/club/organiser/${organiserKey}`;
  return memberKey(id) && `${root}/club/me/${memberKey(id)}`;
}

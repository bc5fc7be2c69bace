// The page's address, which has a key in it, and the links that are made from it.

import { keepMemberKey, knownClubs, memberKey, rememberClub } from "../common/clubs.js";
import { isOnTheServersComputer } from "../common/network/connection.js";

const [, root, rest] = location.pathname.match(/^(.*)(\/club\/[^/]+\/[^/]+)\/*$/) ?? ["", "", ""];
/** A proxy may have put the server under a path of its own. */
export const ROOT_PATH = root;

/** Of the members' link, the organiser's or a member's own. @param {string} link A path. */
export function keyIn(link) {
  const [first = "", second = ""] = link.toLowerCase().split("/").slice(-2);
  return second === "home" ? first : second;
}

/** Puts the address's key away in the browser. Gives the club, unless there is no telling which. */
export function arrive() {
  const { club: id, name, link = "", refusal } = document.body.dataset;
  const key = keyIn(rest);
  if (!id) {
    // Another of its keys may still work.
    const club = knownClubs().find((one) =>
      [one.secret, one.organiserKey, memberKey(one.id)].includes(key),
    );
    if (club && refusal === "no_such_club") dropKey(club, key);
    return refusal === "no_such_club" ? club?.id : undefined;
  }
  const isNew = location.hash === "#new";
  showLink(link);
  rememberClub(id, { name, root, secret: keyIn(link), at: Date.now() });
  if (rest.startsWith("/club/organiser/")) rememberClub(id, { organiserKey: key });
  if (isNew) rememberClub(id, { justStarted: true });
  if (rest.startsWith("/club/me/")) {
    keepMemberKey(id, key);
    rememberClub(id, { member: 0 }); // the key says who it is
  }
  return id;
}

/** One that the server has refused.
 * @param {import("../common/clubs.js").KnownClub} club @param {string} key */
export function dropKey({ id, secret, organiserKey }, key) {
  if (key === secret) rememberClub(id, { secret: "" });
  if (key === organiserKey) rememberClub(id, { organiserKey: "" });
  if (key === memberKey(id)) keepMemberKey(id, "");
}

/** The members' link, so that whoever shares this page gives nothing else away.
 * @param {string} link */
export function showLink(link) {
  const url = location.origin + ROOT_PATH + link + location.search;
  if (url !== location.href) history.replaceState(history.state, "", url);
}

/** As the others can open it. A laptop knows its address better than a visitor does.
 * @param {string} link @param {boolean} onALaptop */
export function forOthers(link, onALaptop) {
  const told = (onALaptop || isOnTheServersComputer()) && document.body.dataset.origin;
  return (told || location.origin + ROOT_PATH) + link;
}

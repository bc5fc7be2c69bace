// The server builds the page. This keeps it up to date, finds a name, starts the big screen, and
// keeps the key from a member's own link.

import { find, write } from "../common/dom.js";
import { nameKey, spellingKey } from "../common/spelling.js";
import { keepOwnLink } from "../common/storage.js";
import { setLanguage, tr } from "../common/words.js";
import { layOut, startTurning } from "./projector.js";

const POLL_MS = 5000;
const SLOWEST_POLL_MS = 60000;
const TIMEOUT_MS = 20000;
const ON_PROJECTOR = new URLSearchParams(location.search).has("screen");

let failures = 0;
let sought = "";

/** @param {string} url */
function get(url) {
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  return fetch(url, { cache: "no-store", signal: request.signal });
}

/** In place, since a reload that failed would leave a projector on the browser's error page. */
async function refresh() {
  const answer = await get(location.href);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  const content = fresh.querySelector("#content");
  if (!content?.getAttribute("data-stamp")) throw new Error(answer.statusText);
  const seeking = document.activeElement?.id === "find";
  const scrolled = document.querySelector(".wide")?.scrollLeft ?? 0;
  find("#content").replaceWith(content);
  document.title = fresh.title;
  document.querySelector(".wide")?.scrollTo(scrolled, 0);
  const field = document.querySelector("#find");
  if (field instanceof HTMLInputElement) {
    field.value = sought;
    if (seeking) field.focus();
    showSought();
  }
  if (ON_PROJECTOR) layOut();
}

async function poll() {
  const { changes = "", stamp } = find("#content").dataset;
  try {
    if (!document.hidden) {
      const answer = await get(changes);
      if (answer.status === 404) {
        write("#contact", tr("This link has been replaced, so the page is no longer updated."));
        return;
      }
      if (!answer.ok) throw new Error(answer.statusText);
      if ((await answer.text()) !== stamp) await refresh();
      failures = 0;
    }
  } catch {
    failures += 1;
  }
  write("#contact", failures > 1 ? tr("No contact with the server. Trying again…") : "");
  setTimeout(poll, Math.min(POLL_MS * 2 ** failures, SLOWEST_POLL_MS));
}

/** However it is spelled: "ostergaard" finds Østergaard. @param {string} name */
function isSought(name) {
  const unaccented = (/** @type {string} */ text) =>
    nameKey(text).normalize("NFD").replace(/\p{M}/gu, "");
  return [unaccented, spellingKey].some((fold) => fold(name).includes(fold(sought)));
}

function showSought() {
  for (const row of document.querySelectorAll("tbody tr")) {
    row.classList.toggle("unsought", !isSought(row.querySelector(".name")?.textContent ?? ""));
  }
  const nobody = !document.querySelector("tbody tr:not(.unsought)");
  write("#nobody", nobody ? tr("Nobody in this season is called “{name}”.", { name: sought }) : "");
  for (const section of document.querySelectorAll("#standings, #ratings, #classes section")) {
    section.classList.toggle("unsought", !section.querySelector("tbody tr:not(.unsought)"));
  }
}

setLanguage(document.documentElement.lang);
const { club, key, name } = document.getElementById("own")?.dataset ?? {};
if (club && key && name) keepOwnLink(club, key, name);
addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) sought = target.value;
  showSought();
});
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "print") print();
});
if (ON_PROJECTOR) startTurning();
if (find("#content").dataset.changes) setTimeout(poll, POLL_MS);

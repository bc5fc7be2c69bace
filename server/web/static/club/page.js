// The server builds the page. This keeps it up to date, finds a name and starts the big screen.

import { find, write } from "../common/dom.js";
import { fetchFresh } from "../common/network/fetching.js";
import { Poller } from "../common/network/polling.js";
import { nameKey, spellingKey } from "../common/spelling.js";
import { setLanguage, tr } from "../common/words.js";
import { layOut, startTurning } from "./projector.js";

const POLL_MS = 5000;
const SLOWEST_POLL_MS = 60000;
const TIMEOUT_MS = 20000;
const ON_PROJECTOR = new URLSearchParams(location.search).has("screen");

let sought = "";

/** In place, since a reload that failed would leave a projector on the browser's error page. */
async function refresh() {
  const answer = await fetchFresh(location.href, TIMEOUT_MS);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  const content = fresh.querySelector("#content");
  if (!content?.getAttribute("data-stamp")) throw new Error(answer.statusText);
  const seeking = document.activeElement?.id === "find";
  const scrolled = document.querySelector(".wide")?.scrollLeft ?? 0;
  const unfolded = document.querySelector("details")?.open ?? false;
  content.querySelector("details")?.toggleAttribute("open", unfolded);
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

/** @param {string} url Which answers with the stamp of the latest change. */
function followChanges(url) {
  const poller = new Poller({
    url,
    everyMs: POLL_MS,
    timeoutMs: TIMEOUT_MS,
    slowestMs: () => SLOWEST_POLL_MS,
    hasContent: true,
    onlyInView: true,
    async read(answer) {
      if ((await answer.text()) !== find("#content").dataset.stamp) await refresh();
    },
    tried() {
      const notices = {
        open: "",
        lost: tr("No contact with the server. Trying again…"),
        closed: tr("This link has been replaced, so the page is no longer updated."),
      };
      write("#contact", notices[poller.contact]);
    },
  });
  poller.askLater();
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
addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) sought = target.value;
  showSought();
});
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "print") print();
});
if (ON_PROJECTOR) startTurning();
const { changes } = find("#content").dataset;
if (changes) followChanges(changes);

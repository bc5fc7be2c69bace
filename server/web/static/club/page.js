// The server builds the page. This keeps it up to date, finds a name, and starts the big screen.

import { find, write } from "../common/dom.js";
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

/** @param {string | null | undefined} text */
function folded(text) {
  return (text ?? "").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function showSought() {
  for (const row of document.querySelectorAll("tbody tr")) {
    const name = folded(row.querySelector(".name")?.textContent);
    row.classList.toggle("unsought", !name.includes(folded(sought)));
  }
  for (const section of document.querySelectorAll("#classes section")) {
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
if (find("#content").dataset.changes) setTimeout(poll, POLL_MS);

// Polls the server, runs the clocks between its answers, and turns the pages.

import { copy } from "../common/clipboard.js";
import { cell, element, find, write } from "../common/dom.js";
import { clockText, isolated, LANGUAGES, language, setLanguage, tr } from "../common/words.js";
import { shrinkToFit } from "./layout.js";
import { scene } from "./views.js";

/** @import { State } from "./state.js" */

const POLL_MS = 1000;
const CLOSED_POLL_MS = 60000; // each counts as a wrong code, of which an address may have few
const TIMEOUT_MS = 4000;
const PAGE_MS = 8000;
const COPIED_MS = 2000;
const JITTER_MS = 300;
const BASE = location.pathname.replace(/\/+$/, "");
const PHONE = matchMedia("(max-width: 800px), (max-height: 480px), (orientation: portrait)");

/** @type {State | null} */
let state = null;
let content = ""; // the state without its clocks, to tell when anything else has changed
/** @type {number | null} */
let raceStart = null; // on the scale of performance.now(), as are the next two
/** @type {number | null} */
let nextStart = null;
let pagingStart = 0;
let paging = "";
let drawn = "";
let failures = 0;
let closed = false;
let copiedAt = -Infinity;

/** Answers are late by varying amounts, and following each would make the seconds stutter.
 * @param {number | null} old @param {number} fresh */
function steady(old, fresh) {
  return old !== null && Math.abs(fresh - old) < JITTER_MS ? Math.min(old, fresh) : fresh;
}

/** @param {State} fresh */
function accept(fresh) {
  const now = performance.now();
  const { tournament, clock_ms: clock } = fresh;
  const wait = tournament.starts_in_ms;
  raceStart = clock == null ? null : steady(raceStart, now - clock);
  nextStart = wait == null ? null : steady(nextStart, now + wait);
  state = { ...fresh, clock_ms: null, tournament: { ...tournament, starts_in_ms: null } };
  content = JSON.stringify(state);
}

async function poll() {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const answer = await fetch(`${BASE}/state.json`, { cache: "no-store", signal: request.signal });
    closed = answer.status === 404;
    translate();
    if (!answer.ok) throw new Error(answer.statusText);
    accept(await answer.json());
    failures = 0;
  } catch {
    failures += 1;
  }
  clearTimeout(timeout);
  setTimeout(poll, closed ? CLOSED_POLL_MS : POLL_MS);
  find("#offline").hidden = failures < (state && !closed ? 2 : 1); // one lost answer is not worth a notice
  tick();
}

function measure() {
  if (PHONE.matches) return null;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const stage = find("#stage");
  const padding = 2 * parseFloat(getComputedStyle(stage).paddingTop);
  return {
    width: (stage.clientWidth - padding) / rem,
    height: (stage.clientHeight - padding) / rem,
  };
}

/** @param {State} state */
function drawFrame(state) {
  const { plan, announcement, status } = state.tournament;
  find("#way-in").hidden = status === "finished";
  find("#afterwards").hidden = status !== "finished";
  const picture = `${BASE}/qr.svg?${encodeURIComponent(state.link)}`; // anew if the link changes
  if (find("#qr").getAttribute("src") !== picture) find("#qr").setAttribute("src", picture);
  document.title = isolated(plan.title ?? "") || tr("Eight Off tournament");
  write("#title", plan.title || tr("Eight Off tournament"));
  const parts = state.link.split(/(?=\/\w+\/play$)/); // so that it breaks before the code, not in a number
  find("#invite").replaceChildren(...parts.map((part) => cell("", part)));
  write("#code", state.code);
  write("#announcement", announcement);
  find("#announcement").hidden = !announcement;
  find("#invite").style.setProperty("--letters", String(parts[0].length));
}

/** @param {State} state @param {number | null} clock @param {number} turn */
function draw(state, clock, turn) {
  drawFrame(state); // first, since an announcement takes room from the stage
  const room = measure();
  const { says, alert, pages } = scene(state, clock, room);
  const shown = room ? [pages[turn % pages.length]] : pages;
  find("#subtitle").replaceChildren(
    ...(alert ? [cell("alert", alert)] : []),
    cell("", says.filter(Boolean).join(" · ")),
  );
  find("#stage").replaceChildren(...shown.map((page) => page.build()));
  shrinkToFit(
    [...document.querySelectorAll("#stage .name")].filter((box) => box instanceof HTMLElement),
  );
  const paged = room && pages.length > 1;
  write(
    "#pages",
    paged
      ? tr("Page {number} of {count}", { number: (turn % pages.length) + 1, count: pages.length })
      : "",
  );
  document.body.dataset.view = shown[0].view;
}

/** @param {State} state @param {number | null} clock @param {number} now */
function drawTimer(state, clock, now) {
  const up = (/** @type {number} */ ms) => Math.ceil(Math.max(ms, 0) / 1000);
  const end = state.ends_at_ms;
  let [label, value] = ["", ""];
  if (clock === null) {
    if (nextStart !== null) [label, value] = [tr("Starts in"), clockText(up(nextStart - now))];
  } else if (clock < 0) {
    write(".count", String(up(-clock)));
  } else {
    label = end == null ? tr("Time") : tr("{time} left", { time: clockText(up(end - clock)) });
    value = clockText(Math.floor(Math.min(clock, end ?? clock) / 1000));
  }
  write("#timer-label", label);
  write("#timer-value", value);
}

function tick() {
  if (!state) return;
  const now = performance.now();
  const clock = raceStart === null ? null : now - raceStart;
  const { status, played } = state.tournament;
  const phase = [status, played.length, clock === null, (clock ?? 0) < 0].join();
  if (phase !== paging) [paging, pagingStart] = [phase, now]; // news starts with the leaders
  const turn = PHONE.matches ? 0 : Math.floor((now - pagingStart) / PAGE_MS);
  const wanted = [phase, turn, language, innerWidth, innerHeight, content].join();
  if (wanted !== drawn) draw(state, clock, turn);
  drawn = wanted;
  drawTimer(state, clock, now);
}

function translate() {
  document.documentElement.lang = language;
  write("#join", tr("Join in"));
  write("#how-to-join", tr("Scan this with your phone, or open the link"));
  write("#copy", copiedAt + COPIED_MS > performance.now() ? tr("Copied") : tr("Copy link"));
  write("#code-label", tr("Room code"));
  write("#follow", tr("Follow on your phone"));
  write("#print", tr("Print"));
  write("#races", tr("Race files"));
  const gone = tr("No contact with the server. Trying again…");
  write("#offline", closed ? tr("The room has closed.") : gone);
  for (const link of document.querySelectorAll("a")) {
    link.href = `${BASE}/${link.dataset.file}?lang=${language}`;
  }
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("lang") === language));
  }
}

for (const { code, name } of LANGUAGES) {
  const button = find("nav").appendChild(element("button", "", name));
  button.lang = code;
  button.addEventListener("click", () => {
    setLanguage(code);
    history.replaceState(null, "", `?lang=${code}`);
    translate();
    tick();
  });
}
find("#copy").addEventListener("click", () => {
  if (state && copy(state.link)) copiedAt = performance.now();
  translate();
});
translate();
setInterval(tick, 100);
poll();

// Shows the server's state, runs the clocks between its answers, and turns the pages.

import { copy } from "../common/clipboard.js";
import { cell, element, find, write } from "../common/dom.js";
import { Poller } from "../common/network/polling.js";
import { clockText, isolated, LANGUAGES, language, setLanguage, tr } from "../common/words.js";
import { fitTexts } from "./names.js";
import { ownRow, tapRow } from "./own_row.js";
import { scene } from "./views.js";

/** @import { Key, Page } from "./layout.js" */
/** @import { BigScreen } from "../common/protocol.js" */

const PAGE_MS = 8000;
const COPIED_MS = 2000;
const JITTER_MS = 300;
const BASE = location.pathname.replace(/\/+$/, "");
const PHONE = matchMedia("(max-width: 800px), (max-height: 480px), (orientation: portrait)");

/** @type {BigScreen | null} */
let state = null;
let content = ""; // the state without its clocks, to tell when anything else has changed
/** @type {number | null} */
let raceStart = null; // on the scale of performance.now(), as are the next two
/** @type {number | null} */
let nextStart = null;
let pagingStart = 0;
let paging = "";
let drawn = "";
let copiedAt = -Infinity;
const poller = new Poller({
  url: `${BASE}/state.json`,
  everyMs: 1000,
  timeoutMs: 4000,
  slowestMs: () => (state?.tournament.status === "finished" ? 60_000 : 10_000),
  read,
  readLast: read,
  tried() {
    if (poller.contact === "closed") raceStart = nextStart = null;
    translate();
    tick();
  },
});

/** @param {Response} answer */
async function read(answer) {
  accept(await answer.json());
}

/** Answers are late by varying amounts, and following each would make the seconds stutter.
 * @param {number | null} old @param {number} fresh */
function steady(old, fresh) {
  return old !== null && Math.abs(fresh - old) < JITTER_MS ? Math.min(old, fresh) : fresh;
}

/** @param {BigScreen} fresh */
function accept(fresh) {
  const now = performance.now();
  const { tournament, race } = fresh;
  const wait = tournament.starts_in_ms;
  raceStart = race && steady(raceStart, now - race.clock_ms);
  nextStart = wait == null ? null : steady(nextStart, now + wait);
  state = {
    ...fresh,
    race: race && { ...race, clock_ms: 0 },
    tournament: { ...tournament, starts_in_ms: null },
  };
  content = JSON.stringify(state);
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

/** @param {BigScreen} state */
function drawFrame(state) {
  const { plan, announcement, status, date, season } = state.tournament;
  const style = /** @type {const} */ ({ dateStyle: "long", timeZone: "UTC" });
  const day = date && new Date(date).toLocaleDateString(language, style);
  const occasion = [day, season && tr("Season: {name}", { name: season })];
  write("#occasion", occasion.filter(Boolean).join(" · "));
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

/** @param {Key} key */
function keyOf(key) {
  return key.map(([mark, meaning]) => element("span", "meaning", [cell(mark), cell("", meaning)]));
}

/** All the pages, one under another, with a key wherever a mark takes on a new meaning. @param {Page[]} pages */
function stacked(pages) {
  const said = new Map();
  return pages.flatMap(({ key = [], build }) => {
    const fresh = key.filter(([mark, meaning]) => said.get(mark) !== meaning);
    for (const [mark, meaning] of fresh) said.set(mark, meaning);
    return fresh.length ? [element("p", "key", keyOf(fresh)), build()] : [build()];
  });
}

/** A phone's brackets stay where they were scrolled to, until there is another round to open on.
 * @param {HTMLElement[]} pages */
function fillStage(pages) {
  const charts = () =>
    [...document.querySelectorAll(".bracket")].filter((chart) => chart instanceof HTMLElement);
  const before = charts().map(({ dataset, scrollLeft }) => ({
    opened: dataset.scroll,
    scrollLeft,
  }));
  find("#stage").replaceChildren(...pages);
  fitTexts(document.body);
  charts().forEach((chart, index) => {
    const { scroll } = chart.dataset;
    const kept = before[index]?.opened === scroll;
    chart.scrollLeft = kept ? before[index].scrollLeft : Number(scroll) * chart.scrollWidth;
  });
}

/** @param {BigScreen} state @param {number | null} clock @param {number} turn */
function draw(state, clock, turn) {
  drawFrame(state); // first, since an announcement takes room from the stage
  const area = measure();
  const rows = new Map(state.tournament.standings.map((row) => [row.player, row]));
  const showing = { state, rows, area, own: area ? undefined : ownRow(state) };
  const { says, alert, pages } = scene(showing, clock, poller.contact === "closed");
  const [number, count] = [(turn % pages.length) + 1, pages.length];
  const page = pages[number - 1];
  find("#subtitle").replaceChildren(
    ...(alert ? [cell("alert", alert)] : []),
    cell("", says.filter(Boolean).join(" · ")),
  );
  fillStage(area ? [page.build()] : stacked(pages));
  find("#key").replaceChildren(...keyOf(area ? (page.key ?? []) : []));
  write("#pages", area && count > 1 ? tr("Page {number} of {count}", { number, count }) : "");
  find("#hint").hidden = Boolean(showing.own) || !document.querySelector("[data-entrant]");
  document.body.dataset.view = page.view;
}

/** @param {Event} event */
function tap({ target }) {
  const line = target instanceof Element && target.closest("[data-entrant]");
  if (!(state && line instanceof HTMLElement)) return;
  const row = state.tournament.standings.find((r) => String(r.player) === line.dataset.entrant);
  tapRow(state, row);
  drawn = "";
  tick();
  const own = document.querySelector("#stage [aria-pressed=true]");
  if (own instanceof HTMLElement) own.focus(); // which also scrolls to it
}

/** @param {BigScreen} state @param {number | null} clock @param {number} now */
function drawTimer(state, clock, now) {
  const up = (/** @type {number} */ ms) => Math.ceil(Math.max(ms, 0) / 1000);
  const end = state.race?.ends_at_ms;
  let [label, value] = ["", ""];
  if (poller.contact !== "open") {
    // There is no telling that anything is still running.
  } else if (clock === null) {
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
  const height = PHONE.matches || innerHeight; // a phone's changes as it is scrolled
  const wanted = [phase, turn, language, innerWidth, height, poller.contact, content].join();
  if (wanted !== drawn) draw(state, clock, turn);
  drawn = wanted;
  drawTimer(state, clock, now);
}

/** Once it is over, a server that has gone is no cause for alarm, and nothing leads anywhere. */
function drawContact() {
  const { contact } = poller;
  const over =
    contact === "closed" || (contact === "lost" && state?.tournament.status === "finished");
  const gone = tr("No contact with the server. Trying again…");
  write("#trouble", over ? tr("The room has closed.") : gone);
  find("#offline").hidden = contact === "open";
  find("#retry").hidden = contact !== "closed";
  document.body.classList.toggle("over", over);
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
  write("#hint", tr("Tap your name to have it marked and put first."));
  write("#retry", tr("Try again"));
  drawContact();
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
    history.replaceState(history.state, "", `?lang=${code}`);
    translate();
    tick();
  });
}
find("#copy").addEventListener("click", () => {
  if (state && copy(state.link)) copiedAt = performance.now();
  translate();
});
find("#retry").addEventListener("click", () => poller.ask());
find("#stage").addEventListener("click", tap);
find("#stage").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  tap(event);
});
translate();
setInterval(tick, 100);
poller.ask();

// Polls the server, runs the clocks between its answers, and turns the pages.

const POLL_MS = 1000;
const TIMEOUT_MS = 4000;
const PAGE_MS = 8000;
const JITTER_MS = 300;
const BASE = location.pathname.replace(/\/+$/, "");
const PHONE = matchMedia("(max-width: 800px), (max-height: 480px), (orientation: portrait)");

const byId = (id) => document.getElementById(id);
let state = null;
let content = ""; // the state without its clocks, to tell when anything else has changed
let raceStart = null; // on the scale of performance.now(), as are the next two
let nextStart = null;
let pagingStart = 0;
let paging = "";
let drawn = "";
let failures = 0;

function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Answers are late by varying amounts, and following each would make the seconds stutter.
function steady(old, fresh) {
  return old !== null && Math.abs(fresh - old) < JITTER_MS ? Math.min(old, fresh) : fresh;
}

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
    byId("offline").dataset.word = answer.status === 404 ? "closed" : "offline";
    translate();
    if (!answer.ok) throw new Error(answer.statusText);
    accept(await answer.json());
    failures = 0;
  } catch {
    failures += 1;
  }
  clearTimeout(timeout);
  setTimeout(poll, POLL_MS);
  byId("offline").hidden = failures < (state ? 2 : 1); // one lost answer is not worth a notice
  tick();
}

function measure() {
  if (PHONE.matches) return null;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const stage = byId("stage");
  const padding = 2 * parseFloat(getComputedStyle(stage).paddingTop);
  return { width: (stage.clientWidth - padding) / rem, height: (stage.clientHeight - padding) / rem };
}

function drawFrame() {
  const { plan, announcement, status } = state.tournament;
  byId("way-in").hidden = status === "finished";
  document.title = plan.title || say("tournament");
  write(byId("title"), plan.title || say("tournament"));
  const parts = state.invite.split(/(?=\/\w+$)/); // so that it breaks before the code, not in a number
  byId("invite").replaceChildren(...parts.map((part) => cell("", part)));
  write(byId("code"), state.code);
  write(byId("announcement"), announcement);
  byId("announcement").hidden = !announcement;
  byId("invite").style.setProperty("--letters", parts[0].length);
}

function draw(clock, turn) {
  drawFrame(); // first, since an announcement takes room from the stage
  const room = measure();
  const { says, alert, pages } = scene(state, clock, room);
  const shown = room ? [pages[turn % pages.length]] : pages;
  byId("subtitle").replaceChildren(
    ...(alert ? [cell("alert", alert)] : []),
    cell("", says.filter(Boolean).join(" · ")),
  );
  byId("stage").replaceChildren(...shown.map((page) => page.build()));
  shrinkToFit(byId("stage").querySelectorAll(".name"));
  const paged = room && pages.length > 1;
  write(byId("pages"), paged ? say("page", (turn % pages.length) + 1, pages.length) : "");
  document.body.dataset.view = shown[0].view;
}

function drawTimer(clock, now) {
  const up = (ms) => Math.ceil(Math.max(ms, 0) / 1000);
  const end = state.ends_at_ms;
  let [label, value] = ["", ""];
  if (clock === null) {
    if (nextStart !== null) [label, value] = [say("startsIn"), clockText(up(nextStart - now))];
  } else if (clock < 0) {
    write(document.querySelector(".count"), String(up(-clock)));
  } else {
    label = end == null ? say("time") : say("left", clockText(up(end - clock)));
    value = clockText(Math.floor(Math.min(clock, end ?? clock) / 1000));
  }
  write(byId("timer-label"), label);
  write(byId("timer-value"), value);
}

function tick() {
  if (!state) return;
  const now = performance.now();
  const clock = raceStart === null ? null : now - raceStart;
  const { status, played } = state.tournament;
  const phase = [status, played.length, clock === null, clock < 0].join();
  if (phase !== paging) [paging, pagingStart] = [phase, now]; // news starts with the leaders
  const turn = PHONE.matches ? 0 : Math.floor((now - pagingStart) / PAGE_MS);
  const wanted = [phase, turn, language, innerWidth, innerHeight, content].join();
  if (wanted !== drawn) draw(clock, turn);
  drawn = wanted;
  drawTimer(clock, now);
}

function translate() {
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-word]")) write(each, say(each.dataset.word));
  for (const link of document.querySelectorAll("[data-file]")) {
    link.href = `${BASE}/${link.dataset.file}?lang=${language}`;
  }
  for (const button of document.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.lang === language);
  }
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    language = button.lang;
    history.replaceState(null, "", `?lang=${language}`);
    translate();
    tick();
  });
}
translate();
setInterval(tick, 100);
poll();

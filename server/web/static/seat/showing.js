// Shows the screen that the room calls for, whenever anything changes.

import { now } from "../common/clock.js";
import { find } from "../common/dom.js";
import { prefer, preferences } from "../common/persistence.js";
import { announce, CALL, chime, notify } from "../common/ui/announcing.js";
import { letBackClose } from "../common/ui/back_button.js";
import { DialogBox } from "../common/ui/dialog_frame.js";
import { useRememberedLanguage } from "../common/ui/parts.js";
import { showScreen } from "../common/ui/screen.js";
import { tr } from "../common/words.js";
import { current } from "./game/game.js";
import { isWon } from "./game/rules.js";
import { RoomNotices } from "./news.js";
import { Practice } from "./practice/practice.js";
import { PHRASE_KEYS, sayPhrase } from "./screens/chat.js";
import { askToRestart, keysPage, menu } from "./screens/dialogs.js";
import { overview } from "./screens/lesson.js";
import { costlyMove } from "./screens/table/costly_move.js";
import { firstSteps } from "./screens/table/first_steps.js";
import { race, raceReport } from "./screens/table/race.js";
import { Board } from "./table/board.js";
import { keyName, pressKey } from "./table/keys.js";
import { Table } from "./table/table.js";
import { Visit } from "./visit.js";

/** @import { Session } from "./network/session.js" */
/** @import { Page, RoomKind, Screen } from "./screens/screen.js" */

const TICK_MS = 100;
const LINGER_MS = 3000; // for a win to be celebrated
const LOCKED_MS = 800; // for a finger that was on its way to a warm-up's card when the race came
const news = new RoomNotices();
const visit = new Visit(drawSoon);
const dialogBox = new DialogBox(draw);
/** @type {Pick<Screen, "name" | "title" | "keys" | "table">} */
let shown = { name: "", title: "" };
/** @type {RoomKind} */
let kind;
let frame = 0;
let second = "";
let wonAt = Infinity;
let calledAt = -Infinity;

/** @type {Page} */
const page = {
  visit,
  table: new Table((action) => {
    const taken = visit.act(action);
    if (taken && preferences.isNew) prefer({ isNew: false });
    if (taken) draw();
    return taken;
  }),
  otherBoard: new Board(false),
  watched: null,
  followed: null,
  study: null,
  practice: new Practice(draw),
  open: (dialog) => dialogBox.open(dialog),
  draw,
};

/** @returns {Screen} */
function wantedScreen() {
  const [{ session }, { practice }] = [visit, page];
  if (!session?.room || session.isRacing) page.study = null;
  if (!session?.room) return kind.outside(page);
  practice.follow(session, visit.code);
  const won = session.game && isWon(current(session.game).position);
  wonAt = won ? Math.min(wonAt, shown.name.startsWith("race") ? now() : -Infinity) : Infinity;
  if (session.isRacing) page.followed = null;
  if (session.isRacing || (won && now() < wonAt + LINGER_MS))
    return race(page, session, endCelebration);
  if (practice.step !== null) {
    const mayWarmUp = !(session.isKeptWaiting || session.isDaily);
    const goTo = (/** @type {number | null} */ step) => practice.goToStep(step);
    const goOn = mayWarmUp && (() => practice.warmUp());
    return firstSteps(page, session.rules, practice.step, goTo, goOn);
  }
  const lesson = practice.isWarmingUp ? null : lessonScreen(session);
  return lesson ?? kind.inside(page, session, session.room);
}

function endCelebration() {
  wonAt = -Infinity;
  draw();
}

/** None unless one is open. @param {Session} session @returns {Screen | null} */
function lessonScreen(session) {
  const { lesson, status } = session;
  // A whole race can go by while a phone is locked, and a room can close before it has answered.
  const isPast = lesson.offered !== null && lesson.offered !== page.study?.race;
  if (isPast || (status === "ended" && !lesson.answer)) page.study = null;
  const { study } = page;
  if (!study) return null;
  lesson.want(study.race);
  if (!lesson.answer) study.move = null;
  return lesson.answer && study.move !== null
    ? costlyMove(page, lesson.answer, study, study.move)
    : overview(page, session, study);
}

function drawSoon() {
  frame ||= requestAnimationFrame(draw);
}

function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  const screen = wantedScreen();
  const { name, title, keys, table } = screen;
  if (name !== shown.name) shown.table?.putBack();
  document.body.classList.toggle("four-colour", preferences.fourColour);
  const arrived = showScreen(screen, dialogBox);
  if (arrived) {
    if (!name.startsWith("race")) notify("");
    const first =
      document.querySelector("#name:not([data-optional]), [role=application]") ?? find("h1");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  } else if (title !== shown.title && !name.startsWith("race")) {
    announce(title);
  }
  if (name.startsWith("race") && shown.table && shown.table !== table) callToTheRace();
  document.body.classList.toggle("input-locked", isInputLocked());
  shown = { name, title, keys, table };
  letBackClose(whatBackCloses());
  news.follow(visit.session, now(), name);
}

/** @returns {(() => void) | null} */
function whatBackCloses() {
  const { practice, study } = page;
  if (dialogBox.dialog) return () => page.open(null);
  if (practice.step !== null) return () => practice.goToStep(null);
  if (practice.isWarmingUp) return () => practice.close();
  if (!study) return null;
  return () => {
    page.study = study.move === null ? null : { ...study, move: null };
    draw();
  };
}

/** From a warm-up or the first steps. */
function callToTheRace() {
  calledAt = now();
  notify(tr("Your race is starting!"), "var(--accent)");
  chime(CALL);
  if (preferences.sound) navigator.vibrate?.(300);
}

function isInputLocked() {
  return now() < calledAt + LOCKED_MS;
}

function tick() {
  visit.tend();
  const { session, connection } = visit;
  const times = [session?.clock(now()) ?? 0, (session?.nextRoundAt ?? now()) - now()];
  const seconds = [
    ...times.map((ms) => Math.floor(ms / 1000)),
    now() < wonAt + LINGER_MS,
    isInputLocked(),
    connection?.trouble,
  ].join();
  if (seconds !== second) drawSoon();
  second = seconds;
  const typing = document.activeElement instanceof HTMLInputElement && document.activeElement.value;
  if (connection?.outdated && session?.room && !session.isRacing && !typing) {
    connection.outdated = false;
    location.reload();
  }
}

/** @param {KeyboardEvent} event */
function keyPressed(event) {
  const { session } = visit;
  if (dialogBox.dialog || !session || event.isComposing || isInputLocked()) return;
  const name = event.ctrlKey || event.metaKey || event.altKey ? "" : keyName(event);
  if (name && shown.keys?.[event.key]) {
    event.preventDefault();
    return shown.keys[event.key]();
  }
  const { table } = shown;
  if (!table) return;
  const isRace = table === page.table;
  if ((session.game || !isRace) && pressKey(table, event)) event.preventDefault();
  else if (name === "r" && table.playable && !isRace) table.restart();
  else if (name === "r" && session.canPlay && session.race?.settings.undo)
    page.open(askToRestart(page));
  else if (PHRASE_KEYS.includes(name) && session.hasChat && !event.repeat)
    sayPhrase(page, PHRASE_KEYS.indexOf(name));
  else if (name === "s") announce(isRace ? raceReport(session) : kind.meanwhile(session));
  else if (["escape", "f1"].includes(name) || event.key === "?") {
    event.preventDefault();
    page.open(name === "escape" ? menu(page) : keysPage(page));
  }
}

/** Each kind has a script of its own, so that a phone fetches no screens that it cannot come to.
 * @param {RoomKind} ofThisRoom */
export function show(ofThisRoom) {
  kind = ofThisRoom;
  useRememberedLanguage();
  addEventListener("keydown", keyPressed);
  addEventListener("resize", drawSoon);
  const { refusal } = document.body.dataset;
  if (!visit.comeBack() && refusal)
    visit.turnedAway = { code: refusal, values: { code: visit.code } };
  setInterval(tick, TICK_MS);
  visit.tend();
  draw();
}

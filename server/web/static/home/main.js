// A club's home. Shows the screen that is called for, whenever anything changes.

import { find } from "../common/dom.js";
import { explain } from "../common/refusal_text.js";
import { letBackClose } from "../common/ui/back_button.js";
import { DialogBox } from "../common/ui/dialog_frame.js";
import { h } from "../common/ui/markup.js";
import { button, titlePage, useRememberedLanguage } from "../common/ui/parts.js";
import { showScreen } from "../common/ui/screen.js";
import { tr } from "../common/words.js";
import { ROOT_PATH } from "./address.js";
import { clubName } from "./frame.js";
import { homeScreen } from "./home_screen.js";
import { HomeVisit } from "./home_visit.js";
import { whoScreen } from "./who.js";

/** @import { Refusal } from "../common/refusal_text.js" */
/** @import { Screen } from "../common/ui/page.js" */
/** @import { HomePage, Inner } from "./page.js" */

const TICK_MS = 500;
const GONE = ["no_such_club", "club_deleted"];
const visit = new HomeVisit(draw);
const dialogBox = new DialogBox(draw);
/** @type {Inner | null} */
let inner = null;
let trouble = "";

/** @type {HomePage} */
const page = {
  visit,
  draw,
  open: (dialog) => dialogBox.open(dialog),
  goTo(next) {
    inner?.close?.();
    inner = next;
    draw();
  },
};

/** @returns {Screen} */
function wantedScreen() {
  const { home, own, ending } = visit;
  if (ending) return endScreen(ending);
  if (inner) return inner.screen();
  // An organiser need not play, and so is asked on the home itself.
  if (visit.isChanging || (visit.isStranger && !visit.club.organiserKey)) return whoScreen(page);
  if (home && own) return homeScreen(page, home, own);
  const said = h("p", { role: "status" }, trouble ? explain({ code: trouble }) : tr("Connecting…"));
  const title = clubName(visit);
  return { name: "connecting", title, content: titlePage(page, title, said) };
}

/** @param {Refusal} why @returns {Screen} */
function endScreen(why) {
  const isGone = GONE.includes(why.code);
  let title = isGone ? tr("This link does not work") : tr("You cannot come in just now");
  if (why.code === "club_deleted") title = clubName(visit);
  const content = titlePage(
    page,
    title,
    h("p", {}, explain(why)),
    why.code === "no_such_club" && h("p.muted", {}, tr("Or the club may have been deleted.")),
    !isGone && button(tr("Try again"), () => location.reload()),
    h("a.button.quiet", { href: `${ROOT_PATH}/` }, tr("To the front page")),
  );
  return { name: "ended", title, content };
}

function draw() {
  const hadFocus = document.activeElement;
  const arrived = showScreen(wantedScreen(), dialogBox);
  if (arrived || !hadFocus?.isConnected) focusOnWhatComesFirst();
  letBackClose(whatBackCloses());
}

function focusOnWhatComesFirst() {
  const first = document.querySelector("[data-first], [role=application]") ?? find("h1");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  if (first instanceof HTMLInputElement) first.select();
}

/** @returns {(() => void) | null} */
function whatBackCloses() {
  if (dialogBox.dialog) return () => page.open(null);
  return inner && (() => page.goTo(null));
}

function tick() {
  visit.session?.connection.tend();
  inner?.tend?.();
  const before = trouble;
  trouble = visit.session?.connection.trouble ?? "";
  if (trouble !== before) draw();
  const connection = visit.session?.connection;
  if (connection?.outdated && document.body.dataset.screen === "home" && !dialogBox.dialog) {
    connection.outdated = false;
    location.reload();
  }
}

function wake() {
  if (!document.hidden) visit.session?.connection.wake();
}

useRememberedLanguage();
addEventListener("resize", draw);
addEventListener("online", wake);
addEventListener("offline", () => visit.session?.connection.lost());
addEventListener("pageshow", () => visit.comeBack());
document.addEventListener("visibilitychange", wake);
setInterval(tick, TICK_MS);
draw();

// A club's home. Shows the screen that is called for, whenever anything changes.

import { find } from "../common/dom.js";
import { language, tr } from "../common/words.js";
import { letBackClose } from "../seat/back_button.js";
import { h, patch } from "../seat/markup.js";
import { DialogBox } from "../seat/screens/dialog_frame.js";
import {
  button,
  leaveRoomForTheFooter,
  titlePage,
  useRememberedLanguage,
  useRememberedTextSize,
} from "../seat/screens/parts.js";
import { explain } from "../seat/screens/race_text.js";
import { guardAgainstSecondTap } from "../seat/second_tap.js";
import { ROOT_PATH } from "./address.js";
import { clubName } from "./frame.js";
import { homeScreen } from "./home_screen.js";
import { HomeVisit } from "./home_visit.js";
import { whoScreen } from "./who.js";

/** @import { Refusal } from "../seat/network/session.js" */
/** @import { Dialog, Screen } from "../seat/screens/screen.js" */
/** @import { HomePage, Inner } from "./page.js" */

const TICK_MS = 500;
const GONE = ["no_such_club", "club_deleted"];
const visit = new HomeVisit(draw);
/** @type {Dialog | null} */
let dialog = null;
/** @type {Inner | null} */
let inner = null;
let shown = "";
let trouble = "";

/** @type {HomePage} */
const page = {
  visit,
  draw,
  open(next) {
    dialog = next;
    draw();
    if (next) dialogBox.focus();
  },
  goTo(next) {
    inner?.close?.();
    inner = next;
    draw();
  },
};
const dialogBox = new DialogBox(page);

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
  const { name, title, content, afterwards } = wantedScreen();
  const arrived = name !== shown;
  if (arrived) [dialog, shown] = [null, name];
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  document.title = `${title} · ${tr("Eight Off")}`;
  document.body.dataset.screen = name.split(" ")[0];
  useRememberedTextSize();
  const hadFocus = document.activeElement;
  patch(find("#screen"), [{ ...content, props: { ...content.props, key: name } }]);
  dialogBox.show(dialog);
  afterwards?.();
  leaveRoomForTheFooter();
  if (arrived) scrollTo(0, 0);
  if (arrived || !hadFocus?.isConnected) focusOnWhatComesFirst();
  guardAgainstSecondTap();
  letBackClose(whatBackCloses());
}

function focusOnWhatComesFirst() {
  const first = document.querySelector("[data-first], [role=application]") ?? find("h1");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  if (first instanceof HTMLInputElement) first.select();
}

/** @returns {(() => void) | null} */
function whatBackCloses() {
  if (dialog) return () => page.open(null);
  return inner && (() => page.goTo(null));
}

function tick() {
  visit.line?.connection.tend();
  inner?.tend?.();
  const before = trouble;
  trouble = visit.line?.connection.trouble ?? "";
  if (trouble !== before) draw();
  const connection = visit.line?.connection;
  if (connection?.outdated && shown === "home" && !dialog) {
    connection.outdated = false;
    location.reload();
  }
}

function wake() {
  if (!document.hidden) visit.line?.connection.wake();
}

useRememberedLanguage();
addEventListener("resize", draw);
addEventListener("online", wake);
addEventListener("offline", () => visit.line?.connection.lost());
addEventListener("pageshow", () => visit.comeBack());
document.addEventListener("visibilitychange", wake);
setInterval(tick, TICK_MS);
draw();

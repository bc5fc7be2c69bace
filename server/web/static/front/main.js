// The front page: what this is, and the ways into a room or a club.

import { homeOf, knownClubs } from "../common/clubs.js";
import { find } from "../common/dom.js";
import { language, tr } from "../common/words.js";
import { h, patch } from "../seat/markup.js";
import {
  button,
  icon,
  titlePage,
  useRememberedLanguage,
  useRememberedTextSize,
} from "../seat/screens/parts.js";
import { guardAgainstSecondTap } from "../seat/second_tap.js";
import { HostForm } from "./host_form.js";
import { JoinForm } from "./join_form.js";
import { OwnRooms } from "./own_rooms.js";
import { CLUB, ROOM } from "./purposes.js";
import { seatUrl } from "./server.js";

const { hosting } = document.body.dataset;
const canHost = hosting !== "closed";
// Each is a step in the history, so that the phone's own Back leaves the form.
const forms = new Map([
  ["#host", new HostForm(ROOM, hosting === "with_key", draw)],
  ["#club", new HostForm(CLUB, hosting === "with_key", draw)],
]);
const joinForm = new JoinForm(draw);
const ownRooms = new OwnRooms();
/** @type {HostForm | undefined} */
let form;

function front() {
  const ways = [
    ...ownRooms.codes.map((code) => [seatUrl(code), "join", tr("Back to room {code}", { code })]),
    ...knownClubs().map((club) => [
      homeOf(club) + location.search,
      "calendar",
      club.name || tr("Club"),
    ]),
  ];
  const back = ways.map(([href, picture, text], index) =>
    h("a.button", { href, class: index === 0 && "primary" }, icon(picture), h("bdi", {}, text)),
  );
  const host = button(tr("Host a race"), () => goTo("#host"), {
    icon: "people",
    class: !back.length && "primary",
  });
  return titlePage(
    { draw },
    "",
    h(
      "p",
      {},
      tr(
        "Race your friends at solitaire. Everyone gets the same cards, and the first to get them all up wins. Nothing to install.",
      ),
    ),
    h("div.ways-in", {}, ...back),
    canHost && host,
    canHost && button(tr("Start a club"), () => goTo("#club"), { icon: "calendar" }),
    joinForm.view(!canHost && !back.length),
  );
}

/** @param {HostForm} shown */
function formPage(shown) {
  const back = button(tr("Back"), () => goTo(""), { icon: "back", class: "quiet" });
  return titlePage({ draw }, shown.purpose.words().title, shown.view(), back);
}

function draw() {
  document.documentElement.lang = language;
  document.title = tr("Eight Off");
  const content = form ? formPage(form) : front();
  patch(find("#screen"), [{ ...content, props: { ...content.props, key: form && location.hash } }]);
  guardAgainstSecondTap();
}

/** @param {string} step */
function goTo(step) {
  history.pushState(history.state, "", location.pathname + location.search + step);
  arrive();
}

function arrive() {
  form = canHost ? forms.get(location.hash) : undefined;
  draw();
  // At once, since a phone brings up its keyboard only in answer to a tap.
  const first = find(form ? "#name" : "h1");
  first.focus({ preventScroll: !form });
  if (first instanceof HTMLInputElement) first.select();
}

useRememberedLanguage();
useRememberedTextSize();
addEventListener("popstate", arrive);
// Back can bring the page out of the browser's memory, as it was before the room.
addEventListener("pageshow", ({ persisted }) => persisted && ownRooms.look().then(draw));
// First, or the way back to a room would slide in under a finger that was meant for hosting.
ownRooms.look().then(arrive);

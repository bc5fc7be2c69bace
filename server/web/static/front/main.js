// The front page: what this is, and the ways into a room or a club.

import { find } from "../common/dom.js";
import { h } from "../common/ui/markup.js";
import { button, titlePage, useRememberedLanguage, waysBack } from "../common/ui/parts.js";
import { showScreen } from "../common/ui/screen.js";
import { tr } from "../common/words.js";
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
  const back = waysBack(
    ownRooms.codes.map((code) => [seatUrl(code), "join", tr("Back to room {code}", { code })]),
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
  const name = form ? `form ${location.hash}` : "front";
  showScreen({ name, title: "", content: form ? formPage(form) : front() });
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
addEventListener("popstate", arrive);
// Back can bring the page out of the browser's memory, as it was before the room.
addEventListener("pageshow", ({ persisted }) => persisted && ownRooms.look().then(draw));
// First, or the way back to a room would slide in under a finger that was meant for hosting.
ownRooms.look().then(arrive);

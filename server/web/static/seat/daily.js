// The seat in a member's attempt at a club's daily race, which has no door and no lobby.

import { explain } from "../common/refusal_text.js";
import { h } from "../common/ui/markup.js";
import { panel, titlePage } from "../common/ui/parts.js";
import { shareButton } from "../common/ui/sharing.js";
import { dateText, joined, say, tr } from "../common/words.js";
import { lessonButton } from "./screens/lesson.js";
import { backToTheClub, roomPage } from "./screens/room.js";
import { liveLines, resultsList } from "./screens/standings.js";
import { storyOf } from "./screens/story.js";
import { show } from "./showing.js";

/** @import { RoomKind } from "./screens/screen.js" */

const MOVED = ["replaced", "seat_gone"];
const GONE = ["no_such_room", "room_closed"];

/** The club's home gives out the seat, so that is where every way back begins.
 * @type {RoomKind["outside"]} */
function outside(page) {
  const { session, connection, turnedAway, club } = page.visit;
  const trouble = connection?.trouble;
  let said = tr("Open your club's link to play today's race.");
  if (session) said = trouble ? explain({ code: trouble }) : tr("Connecting…");
  else if (turnedAway && MOVED.includes(turnedAway.code))
    said = tr("Your race is open in another tab, or on another device.");
  else if (turnedAway && GONE.includes(turnedAway.code))
    said = tr("This race is no longer open. The club's page has the results.");
  else if (turnedAway && club) said = explain(turnedAway);
  const title = tr("Today's race");
  const way = (!session || trouble) && backToTheClub(page, "primary");
  const content = titlePage(page, title, h("p", { role: "status" }, said), way);
  return { name: "joining daily", title, content };
}

/** @type {RoomKind["inside"]} */
function inside(page, session, { race, daily = "" }) {
  const everyone = liveLines(session);
  const title = say(session.friendly.title) || tr("Today's race");
  const above = joined([dateText(daily), race?.deal && tr("Deal {number}", { number: race.deal })]);
  const standings =
    race &&
    panel(
      tr("Standings"),
      resultsList(everyone),
      shareButton(page, session.friendly.for_chat),
      storyOf(everyone, race),
    );
  const columns = [[lessonButton(page, session), standings]];
  const footer = [backToTheClub(page, race ? "primary" : "quiet")];
  const content = roomPage(
    page,
    session,
    { above, title, below: race ? "" : tr("Get ready") },
    columns,
    footer,
  );
  return { name: "daily", title, content };
}

show({ outside, inside, meanwhile: (session) => say(session.friendly.title) });

// The score of a match, and the host's say in it.

import { matchWinner } from "../../common/racers.js";
import { h } from "../../common/ui/markup.js";
import { button, colourOf, fittedName } from "../../common/ui/parts.js";
import { clockText, tr } from "../../common/words.js";

/** @import { Session } from "../network/session.js" */
/** @import { RoomView } from "../../common/protocol.js" */
/** @import { Page } from "./screen.js" */

/** The guest and the leaders. @param {Session} session @param {number} most */
export function scoreboard({ room, player }, most) {
  if (!room?.match) return null;
  const { first_to: length } = room.match;
  const wins = new Map(room.match.wins);
  const here = room.seats.filter(({ watcher }) => !watcher);
  // The last race's players too, so that a winner who leaves does not take the score along.
  const gone = (room.race?.racers ?? [])
    .map(({ standing, name, colour }) => ({ player: standing[0], name, colour }))
    .filter((racer) => !here.some((seat) => seat.player === racer.player));
  const players = [...here, ...gone]
    .map((seat) => ({ ...seat, wins: wins.get(seat.player) ?? 0 }))
    .sort((a, b) => Number(b.player === player) - Number(a.player === player) || b.wins - a.wins);
  const isOn = matchWinner(room) === undefined;
  const matchPoint = isOn && length > 1 && players.some((one) => one.wins === length - 1);
  return h(
    "p.scoreboard",
    {},
    h(
      "span.length",
      { class: matchPoint && "accent" },
      matchPoint ? tr("Match point") : tr("First to {count}", { count: length }),
    ),
    ...players
      .slice(0, most)
      .map(({ name, colour, wins: count }) =>
        h(
          "span.side",
          { "--player": colourOf(colour) },
          " ",
          fittedName(name, players),
          " ",
          h("b", {}, String(count)),
        ),
      ),
  );
}

/** @param {Page} page @param {RoomView} room */
export function suggestedHandicap({ visit }, { suggestion, seats }) {
  const name = seats.find(({ player }) => player === suggestion?.player)?.name;
  if (!suggestion || !name) return null;
  const { delay } = suggestion.handicap;
  const text = delay
    ? tr("For a closer race, let {name} start {time} late.", { name, time: clockText(delay) })
    : tr("For a closer race, let {name} start on time.", { name });
  const accept = () => visit.ask({ type: "set_handicap", ...suggestion });
  return h(
    "section.panel",
    {},
    h("p", {}, text),
    button(tr("Even it out"), accept, { icon: "check" }),
  );
}

// The host gives each player fewer cells or a later start.

import { MOST_CELLS } from "../../common/constants.js";
import { h } from "../../common/ui/markup.js";
import { named } from "../../common/ui/parts.js";
import { say, tr } from "../../common/words.js";
import { choicesWith } from "./choices.js";
import settings from "./settings.js";

/** @import { RoomView, SeatView } from "../../common/protocol.js" */
/** @import { Page } from "../screens/screen.js" */

/** @param {Page} page @param {RoomView} room */
export function handicapRows(page, room) {
  const advice = tr(
    "Give a stronger player fewer cells or a later start, for a close race. The deal is proved winnable for everyone.",
  );
  const racers = room.seats.filter(({ watcher }) => !watcher);
  return [h("p.muted", {}, advice), ...racers.map((seat) => handicapRow(page, room, seat))];
}

/** @param {Page} page @param {RoomView} room @param {SeatView} seat */
function handicapRow({ visit }, room, seat) {
  const { player, handicap = {} } = seat;
  const allCells = room.settings.rules.cells;

  /** @param {"cells" | "delay"} name @param {number} current */
  const list = (name, current) => {
    const setting = settings.handicap[name];
    const options = choicesWith(setting, current)
      .filter(({ value }) => name !== "cells" || Number(value) <= allCells)
      .map(({ value, text }) => h("option", { value, selected: value === current }, text));
    const onchange = (/** @type {Event} */ { target }) => {
      const select = /** @type {HTMLSelectElement} */ (target);
      const value = Number(select.value);
      // Or it would become a handicap when the room's cells were raised.
      const given = name === "cells" && value === allCells ? MOST_CELLS : value;
      visit.ask({ type: "set_handicap", player, handicap: { [name]: given }, only: name });
      select.form?.reset(); // to show what the server has, since it may refuse
    };
    return h("label", {}, say(setting.label), h("select", { onchange }, ...options));
  };

  return h(
    "form",
    { key: player },
    h(
      "fieldset.handicap",
      {},
      h("legend", {}, named(seat, "", player === visit.session?.player)),
      list("cells", Math.min(handicap.cells ?? MOST_CELLS, allCells)),
      list("delay", handicap.delay ?? 0),
    ),
  );
}

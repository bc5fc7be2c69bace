// Heats as lines of names, for the bracket's boxes and for plain lists.

import { cell, element } from "../common/dom.js";
import { resultTexts } from "../common/racers.js";
import { namesOf } from "../common/rounds.js";
import { ordinal, say, tr } from "../common/words.js";
import { paginate } from "./layout.js";
import {
  entrantLine,
  handicapNote,
  line,
  presenceKey,
  presenceOf,
  sign,
  subhead,
  whyGone,
} from "./lines.js";

/** @import { Group, Key, Line, Page } from "./layout.js" */
/** @import { Heat, Round, Slot, Stage } from "../common/protocol.js" */
/** @import { Showing } from "./showing.js" */

const WIDTH = 12; // em

/** @param {Showing} showing */
export function winnerOf({ state: { tournament, stages } }) {
  const over = tournament.status === "finished" && stages.at(-1)?.kind === "final";
  return over ? tournament.standings.find((row) => row.place === 1) : undefined;
}

/** @param {Showing} showing @returns {Key} */
export function heatKey(showing) {
  const winner = winnerOf(showing);
  if (winner) {
    return [
      ["tick", tr("Went on")],
      ["gold", tr("The winner's way")],
    ];
  }
  const races = showing.state.stages.filter(({ kind }) => kind !== "qualifying");
  const begun = races.some(({ heats }) => heats.some(({ state }) => state === "played"));
  return begun ? [["tick", tr("Goes on")]] : [];
}

/** Where a slot comes from, if that is in the bracket.
 * @param {Stage[]} stages @param {Stage} stage @param {Slot} slot */
function originOf(stages, stage, { source }) {
  const before = stages[stages.indexOf(stage) - 1];
  return source == null ? null : { before, heat: before.heats[source] };
}

/** @param {Stage[]} stages @param {Stage} stage @param {Slot} slot @returns {string} */
function whoWillCome(stages, stage, slot) {
  const origin = originOf(stages, stage, slot);
  if (!origin) return "";
  const { before, heat } = origin;
  const values = { place: ordinal(slot.source_place ?? 1), number: heat.number || before.number };
  if (heat.state === "bye") return whoWillCome(stages, before, heat.slots[0]);
  if (heat.state === "played") return tr("From the race-off");
  if (before.kind === "qualifying") return tr("{place} in qualifying", values);
  if (!heat.number) return tr("Winner of round {number}", values);
  if (slot.source_place === 1) return tr("Winner of heat {number}", values);
  return tr("{place} in heat {number}", values);
}

/** @param {Showing} showing @param {Stage} stage @param {number} player */
function racesNext({ state: { tournament } }, { number }, player) {
  const coming = [tournament.next, ...tournament.later].filter((round) => round?.number === number);
  return coming.some((round) => round?.heats.flat().some((result) => result.player === player));
}

/** @param {Showing} showing @param {Stage} stage @param {Heat} heat @returns {Line[]} */
export function slotLines(showing, stage, heat) {
  const { stages, handicaps } = showing.state;
  const [played, winner] = [heat.state === "played", winnerOf(showing)?.player];
  const following = stages[stages.indexOf(stage) + 1]?.heats.flatMap(({ slots }) => slots) ?? [];
  return heat.slots.map((slot) => {
    const { player, place } = slot;
    if (!player) {
      const label = whoWillCome(stages, stage, slot);
      return line("entry open", () => [element("div", "who", [cell("label", label)])]);
    }
    const lastSeen = !following.some((other) => other.player === player);
    const gone = lastSeen ? whyGone(showing, player) : "";
    const through = played && slot.goes_on && stage.kind !== "qualifying" && stage.kind !== "final";
    const won = player === winner && stage.kind === "final";
    const tied = slot.race_off && racesNext(showing, stage, player);
    const out = played && !(slot.goes_on || won || tied);
    const bye = heat.state === "bye" || slot.sits_out;
    return entrantLine(showing, player, {
      className: `entry ${player === winner ? "leader" : out || gone ? "faint" : ""}`,
      before: () => [played && heat.slots.length > 2 && cell("place", place ?? "–")],
      after: () => [through && sign("tick", tr("Goes on")), bye && cell("tag", tr("Bye"))],
      notes: [
        won && tr("Winner"),
        gone || say(slot.remark),
        slot.corrected && tr("Corrected"),
        slot.promoted && tr("Moved up by a correction"),
        slot.race_off && (slot.goes_on ? tr("Won the race-off") : tr("Race-off")),
        handicapNote(played ? slot.handicap : handicaps[player]),
      ],
    });
  });
}

/** @param {Showing} showing @param {Stage} stage @param {Heat} heat @returns {Group} */
function groupOf(showing, stage, heat) {
  const names = [say(stage.name), heat.number && tr("Heat {number}", { number: heat.number })];
  const head = subhead(names.filter(Boolean).join(" · "), heat.state === "next" ? "coming" : "");
  return { head, lines: slotLines(showing, stage, heat) };
}

/** For a qualifying race, and heats too large to draw.
 * @param {Showing} showing @param {Stage} stage @returns {Page[]} */
export function stagePages(showing, stage) {
  const groups = stage.heats.map((heat) => groupOf(showing, stage, heat));
  return paginate(showing, { view: "heats", groups, width: WIDTH, key: heatKey(showing) });
}

/** One entrant's heats.
 * @param {Showing} showing @param {number} player @param {string} title @returns {Page[]} */
export function wayPages(showing, player, title) {
  const races = showing.state.stages.filter(({ kind }) => kind !== "qualifying");
  const groups = races.flatMap((stage) =>
    stage.heats
      .filter(({ slots }) => slots.some((slot) => slot.player === player))
      .map((heat) => groupOf(showing, stage, heat)),
  );
  if (!groups.length) return [];
  if (!showing.area) groups.reverse(); // the latest is the one that is looked for
  const head = subhead(title, "title");
  return paginate(showing, { view: "way", head, groups, width: WIDTH, key: heatKey(showing) });
}

/** @param {Showing} showing @param {Round} round @returns {Group} */
function resultGroup(showing, round) {
  const [heat] = round.heats;
  const lines = resultTexts(heat).map(({ figure, remark }, index) =>
    entrantLine(showing, heat[index].player, {
      className: "entry",
      before: () => [cell("place", heat[index].place ?? "–")],
      after: () => [cell("figure", figure)],
      notes: [remark, heat[index].corrected && tr("Corrected")],
    }),
  );
  const { whole, heats } = namesOf(showing.state, round);
  const name = say(heats[0] ?? whole);
  return { head: subhead(tr("Result: {round}", { round: name })), lines };
}

/** Who races next; and in turns, how the last heat ended and who follows.
 * @param {Showing} showing @returns {Page[]} */
export function drawPages(showing) {
  const { tournament, handicaps } = showing.state;
  const { plan, played, next, later } = tournament;
  if (!next) return [];
  const { own } = showing; // whose phone need not list everyone else's turn
  const turns = later.filter(({ heats }) => !own || heats[0].some((r) => r.player === own.player));
  const groups = [next, ...turns].flatMap((round) =>
    round.heats.map((heat, index) => {
      const names = namesOf(showing.state, round);
      const name = say(names.heats[index] ?? names.whole);
      const due = round === next;
      const lines = heat.map(({ player }) => {
        const { sign, note } = presenceOf(showing, player);
        return entrantLine(showing, player, {
          className: due ? "entry" : "entry faint",
          after: () => [due && sign()],
          notes: [due && note, handicapNote(handicaps[player])],
        });
      });
      const head = due ? subhead(tr("Next: {round}", { round: name }), "coming") : subhead(name);
      return { head, lines };
    }),
  );
  const last = plan.in_turns ? played.slice(-1).map((round) => resultGroup(showing, round)) : [];
  return paginate(showing, {
    view: "draw",
    groups: [...last, ...groups],
    width: WIDTH,
    key: presenceKey(),
  });
}

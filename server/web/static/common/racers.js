// A race's lines as the server has ranked them, for the seat and the big screen.

import { finishText, ordinal, say, tr, trn } from "./words.js";

/** @import { Ranking, Result, RoomView, SeatView, Standing } from "./protocol.js" */

/** @typedef {{player: number, up: number, ms: number, state: Standing[4], headway: number}} Racer */

const PACK = 52;

/** @template {Racer} T @param {T[]} racers @param {Ranking} ranking */
export function asRanked(racers, ranking) {
  const byPlayer = new Map(racers.map((racer) => [racer.player, racer]));
  const [places, remarks] = [new Map(ranking.places), new Map(ranking.remarks)];
  return ranking.order.flatMap((player) => {
    const racer = byPlayer.get(player);
    if (!racer) return [];
    const cardsUp = trn("{count} card up", "{count} cards up", racer.up);
    const barred = ranking.barred?.includes(player) ?? false;
    return {
      ...racer,
      barred,
      place: places.get(player) ?? null,
      remark: say(remarks.get(player)),
      finished: racer.state === "finished" && !barred,
      share: ranking.by_cards ? racer.up / PACK : racer.headway / 100,
      cardsUp,
      figure: ranking.by_cards ? cardsUp : tr("{share}% done", { share: racer.headway }),
    };
  });
}

/** Tenths, or as many more digits as it takes for different times to look different.
 * @param {number[]} times */
export function decimalsFor(times) {
  const distinct = (/** @type {number} */ decimals) =>
    new Set(times.map((ms) => finishText(ms, decimals))).size;
  return [1, 2].find((decimals) => distinct(decimals) === distinct(3)) ?? 3;
}

/** What each came to in a heat that is played: a time, or the cards up, and any remark.
 * @param {Result[]} heat */
export function resultTexts(heat) {
  const finishes = heat.flatMap(({ standing }) =>
    standing?.[4] === "finished" ? standing[3] : [],
  );
  const decimals = decimalsFor(finishes);
  return heat.map(({ place, standing, remark }) => {
    if (!(place && standing)) return { figure: "", remark: say(remark) };
    const [, up, , ms, state] = standing;
    const figure =
      state === "finished"
        ? finishText(ms, decimals)
        : trn("{count} card up", "{count} cards up", up);
    return { figure, remark: say(remark) };
  });
}

/** Nothing of one who is here. @param {SeatView["presence"]} presence */
export function absenceText(presence = "here") {
  const texts = {
    here: "",
    away: tr("Not connected"),
    not_here: tr("Not checked in"),
    at_the_door: tr("Waiting for the organiser"),
  };
  return texts[presence];
}

/** @param {RoomView | null} room */
export function matchWinner(room) {
  return room?.match?.wins.find(([, wins]) => wins >= (room.match?.first_to ?? 0))?.[0];
}

/** @param {import("./protocol.js").StandingsRow} row */
export function placeInClass({ class_name: name, class_place: place }) {
  return place ? tr("{place} in {name}", { place: ordinal(place), name }) : "";
}

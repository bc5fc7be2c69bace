// Reading and changing one setting, by the server's description of it.

import { matchWinner } from "../../common/racers.js";
import { clockText, say } from "../../common/words.js";

/** @import { Request, RoomView } from "../../common/protocol.js" */
/** @import { RaceSetting, SettingValue } from "./settings.js" */

/** @param {RaceSetting} setting @param {RoomView} room @returns {SettingValue} */
export function valueIn({ name, part }, { match, settings }) {
  if (part === "match") return match?.first_to ?? 0;
  return Reflect.get(part === "rules" ? settings.rules : settings, name);
}

/** @param {RaceSetting} setting @param {SettingValue} value @returns {Request} */
export function requestFor({ name, part }, value) {
  if (part === "match") return { type: "set_match", first_to: Number(value) };
  return { type: "configure", [name]: value };
}

/** A program may have set a number that is not one of the choices.
 * @param {RaceSetting} setting @param {SettingValue} current */
export function choicesWith({ choices = [], in_seconds: inSeconds }, current) {
  const named = choices.map(([value, text]) => ({ value, text: say(text) }));
  if (typeof current !== "number" || named.some(({ value }) => value === current)) return named;
  named.push({ value: current, text: inSeconds ? clockText(current) : String(current) });
  return named.sort((one, other) => Number(one.value) - Number(other.value));
}

/** Whether the score would be lost, were the match to be played to so many wins instead.
 * @param {RoomView} room @param {number} count */
export function losesScore(room, count) {
  const most = Math.max(0, ...(room.match?.wins ?? []).map(([, wins]) => wins));
  return most > 0 && most >= count && matchWinner(room) === undefined;
}

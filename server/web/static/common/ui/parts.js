// Small things that several screens have.

import { homeOf, knownClubs } from "../clubs.js";
import { prefer, preferences } from "../persistence.js";
import { LANGUAGES, language, setLanguage, tr } from "../words.js";
import { h } from "./markup.js";

/** @import { Child, Value } from "./markup.js" */
/** @import { AnyPage } from "./page.js" */

const ALWAYS_SHOWN = 3; // letters of a name, however narrow its place

/** @param {number | undefined} colour A player's. */
export function colourOf(colour) {
  return colour === undefined ? null : `var(--player-${colour})`;
}

/** @param {string} name */
export function icon(name) {
  return h(`span.icon.icon-${name}`, { "aria-hidden": "true" });
}

/** One that cannot be used keeps the focus, which a disabled one would drop.
 * @param {string} text @param {() => unknown} action
 * @param {{icon?: string, usable?: boolean} & Record<string, Value>} more */
export function button(text, action, { icon: picture, usable = true, ...props } = {}) {
  const state = { "aria-disabled": !usable && "true", onclick: () => usable && action() };
  return h(
    "button",
    { type: "button", ...state, ...props },
    picture && icon(picture),
    h("span.label", {}, text),
  );
}

/** @param {string} heading @param {Child[]} content */
export function panel(heading, ...content) {
  return h("section.panel", { key: heading }, h("h2", {}, heading), ...content);
}

/** @param {string[][]} rows */
export function terms(rows, kind = "") {
  return h(
    "dl",
    { class: kind, tabindex: 0 },
    ...rows.flatMap(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]),
  );
}

/** A name wherever players are listed, with a note below.
 * @param {{name: string, bot?: boolean, colour?: number}} player @param {string} note @param {boolean} isMe */
export function named({ name, bot, colour }, note, isMe) {
  const mark = (bot && tr("bot")) || (isMe && tr("you"));
  return h(
    "span.named",
    { class: colour !== undefined && "coloured", "--player": colourOf(colour) },
    h("bdi", {}, name),
    mark && h("span.mark", {}, ` (${mark})`),
    note && h("small", {}, ` ${note}`),
  );
}

/** For a line that may be too short. It loses its middle, and keeps what tells it from the others.
 * @param {string} name @param {{name: string}[]} everyone */
export function fittedName(name, everyone) {
  const letters = [...name];
  const sharedWith = (/** @type {string[]} */ other) => {
    const at = letters.findIndex((letter, index) => letter !== other[index]);
    return at < 0 ? letters.length : at;
  };
  const others = everyone.filter((other) => other.name !== name);
  const shared = Math.max(0, ...others.map((other) => sharedWith([...other.name])));
  const word = letters.lastIndexOf(" ", shared - 1) + 1;
  const cut = shared < ALWAYS_SHOWN ? letters.length : shared - word <= 3 ? word : shared - 1;
  const parts = [letters.slice(0, cut), letters.slice(cut)];
  return h(
    "bdi.fitted",
    {},
    ...parts.map((part) => part.length > 0 && h("span", {}, part.join(""))),
  );
}

/** A line in a list of players. @param {boolean} isMe @param {number | null | false} place
 * False in a list that has no places. @param {Child[]} content */
export function playerLine(isMe, place, ...content) {
  return h(
    "li",
    { class: isMe && "own" },
    place !== false && h("span.place", {}, String(place ?? "")),
    ...content,
  );
}

/** The frame of the pages that come before a room.
 * @param {Pick<AnyPage, "draw">} page @param {string} title None for the game's own name.
 * @param {Child[]} content */
export function titlePage(page, title, ...content) {
  const cards = [43, 46, 48].map((card) => h(`span.picture-${card}`));
  return h(
    "main.joining",
    {},
    h("div.fan", { "aria-hidden": "true" }, ...cards),
    title && h("p.brand", {}, tr("Eight Off")),
    h("h1", { tabindex: -1, dir: "auto" }, title || tr("Eight Off")),
    ...content,
    languages(page),
  );
}

/** Links to any rooms, and to the clubs that this browser knows.
 * @param {string[][]} rooms Each one's address, icon and text. */
export function waysBack(rooms = []) {
  const clubs = knownClubs().map((club) => [
    homeOf(club) + location.search,
    "calendar",
    club.name || tr("Club"),
  ]);
  return [...rooms, ...clubs].map(([href, picture, text], index) =>
    h("a.button", { href, class: index === 0 && "primary" }, icon(picture), h("bdi", {}, text)),
  );
}

export function useRememberedTextSize() {
  document.documentElement.classList.toggle("large-text", preferences.largeText);
}

/** Unless the link asks for one. */
export function useRememberedLanguage() {
  const asked = new URLSearchParams(location.search).has("lang");
  if (!asked && LANGUAGES.some(({ code }) => code === preferences.language))
    setLanguage(preferences.language);
}

/** @param {Pick<AnyPage, "draw">} page */
export function languages(page) {
  const choose = (/** @type {string} */ code) => {
    setLanguage(code);
    prefer({ language: code });
    history.replaceState(history.state, "", location.pathname); // a ?lang= would outvote it
    page.draw();
  };
  return h(
    "div.languages",
    { role: "group", "aria-label": tr("Language") },
    ...LANGUAGES.map(({ code, name }) =>
      button(name, () => choose(code), { lang: code, "aria-pressed": String(code === language) }),
    ),
  );
}

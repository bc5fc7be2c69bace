// Picks the few things that matter out of a race's standings. It follows client/ui/parts/banners.py.

import { ordinal, tr } from "../common/words.js";
import { announce, chime, notify } from "./announcing.js";
import { preferences } from "./network/keeping.js";
import { colourOf } from "./screens/parts.js";

/** @import { Entry } from "./screens/standings.js" */
/** @typedef {{text: string, colour?: number}} Banner */

const QUIET_MS = 25_000; // after any banner, before one about the lead
const [CLEAR_LEAD, UNDER_WAY, NEARLY_DONE, PLACES_TOLD] = [7, 20, 85, 3];

/** Each is told once, when it first holds. @param {Entry[]} everyone @param {boolean} lastMinute */
function factsOf(everyone, lastMinute) {
  /** @type {Map<string | number, Banner>} */
  const facts = new Map();
  const done = everyone.filter(({ state }) => state === "finished");
  for (const { player, name, place, colour, isMe } of done.slice(0, PLACES_TOLD)) {
    const text = tr("{name} has finished {place}", { name, place: ordinal(place) });
    if (!isMe) facts.set(player, { text, colour });
  }
  const close = everyone.find(
    ({ isMe, state, headway }) => !isMe && state === "racing" && (headway ?? 0) >= NEARLY_DONE,
  );
  if (close && !done.length) {
    facts.set("nearly", {
      text: tr("{name} is nearly done", { name: close.name }),
      colour: close.colour,
    });
  }
  if (lastMinute) facts.set("minute", { text: tr("A minute left. Cards up decide.") });
  return facts;
}

/** Those of one race. */
export class Banners {
  /** @type {Set<string | number> | null} Null until the race has first been seen. */ #told = null;
  #leader = 0;
  #calledAt = -Infinity;

  /** @param {Entry[]} everyone @param {boolean} lastMinute @param {number} now */
  follow(everyone, lastMinute, now) {
    const [facts, told] = [factsOf(everyone, lastMinute), this.#told];
    const news = [...facts].filter(([key]) => told && !told.has(key)).map(([, banner]) => banner);
    this.#told = new Set([...(told ?? []), ...facts.keys()]);
    if (!news.length && now >= this.#calledAt + QUIET_MS)
      news.push(...this.#changeOfLead(everyone));
    if (!news.length) return;
    this.#calledAt = now;
    const text = news.map((banner) => banner.text).join(" · ");
    if (!preferences.banners) return announce(text);
    notify(text, colourOf(news[0].colour) ?? "var(--bad)");
    if (preferences.sound) chime();
  }

  /** @param {Entry[]} everyone @returns {Banner[]} */
  #changeOfLead(everyone) {
    const [first, second] = everyone;
    if (!second || first.state !== "racing") return [];
    const holder = everyone.find(({ player }) => player === this.#leader) ?? second;
    const best = first.headway ?? 0;
    if (best < UNDER_WAY || best - (holder.headway ?? 0) < CLEAR_LEAD) return [];
    const hadOne = this.#leader;
    this.#leader = first.player;
    const text = first.isMe
      ? tr("You take the lead")
      : tr("{name} takes the lead", { name: first.name });
    return hadOne ? [{ text, colour: first.colour }] : [];
  }
}

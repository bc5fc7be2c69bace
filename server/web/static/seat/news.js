// Tells the guest of changes to their own lot, on any screen, and at the table of the race's news.

import { describeHandicap } from "../common/handicaps.js";
import { preferences } from "../common/persistence.js";
import { explain } from "../common/refusal_text.js";
import { announce, chime, NOTICE_MS, notify } from "../common/ui/announcing.js";
import { colourOf } from "../common/ui/parts.js";
import { isolated, say, tr } from "../common/words.js";
import { asRead, chatIsInView } from "./screens/chat.js";
import { tooLateText } from "./screens/race_text.js";

/** @import { Session } from "./network/session.js" */

/** @param {Session} session @param {number} now */
function factsOf(session, now) {
  const { room, race, seat } = session;
  const clock = session.clock(now);
  const toStart = Math.ceil((session.racer?.handicap?.delay ?? 0) - clock / 1000);
  return {
    host: room?.host,
    handicap: room ? describeHandicap(seat?.handicap, room.settings.rules) : "",
    announcement: session.event?.tournament.announcement ?? "",
    tooLateFor: session.tooLateFor,
    count: session.isRacing && !session.game && toStart > 0 && toStart <= 3 ? toStart : 0,
    playing: session.canPlay && race?.number,
    cutOff: session.status === "reconnecting",
  };
}

/** @param {Session["news"]} banners @param {boolean} playing */
function callOut(banners, playing) {
  if (!(banners.length && playing)) return;
  const text = banners.map((banner) => say(banner.text)).join(" · ");
  if (!preferences.banners) return announce(text);
  notify(text, colourOf(banners[0].colour ?? undefined) ?? "var(--bad)");
  chime();
}

export class RoomNotices {
  /** @type {ReturnType<typeof factsOf> | null} */ #known = null;
  #lastSaid = { count: 0, screen: "", at: -Infinity };

  /** @param {Session | null} session @param {number} now @param {string} screen What it shows itself needs no notice. */
  follow(session, now, screen) {
    const before = this.#known;
    const facts = session?.room ? factsOf(session, now) : null;
    this.#known = facts;
    for (const refusal of session?.refusals.splice(0) ?? []) notify(explain(refusal));
    if (session) callOut(session.news.splice(0), session.canPlay);
    if (session && facts) this.#passOnChat(session, now, screen, !before);
    if (!session || !facts || !before) return;
    const fresh = (/** @type {keyof typeof facts} */ name) => facts[name] !== before[name];
    const host = session.room?.seats.find(({ player }) => player === facts.host);

    if (fresh("host") && host) {
      notify(
        session.isHost
          ? tr("You are the host now.")
          : tr("{name} is the host now.", { name: host.name }),
      );
    } else if (fresh("handicap")) {
      const text = facts.handicap;
      notify(text ? tr("Your handicap: {text}", { text }) : tr("You have no handicap now."));
    } else if (fresh("announcement") && facts.announcement) {
      (screen === "tournament" ? announce : notify)(
        tr("The organiser: {text}", { text: facts.announcement }),
      );
    } else if (fresh("tooLateFor")) {
      // The results say so themselves. Once another race has begun, there is no telling what arrived.
      if (facts.tooLateFor === session.race?.number) announce(tooLateText());
      else
        notify(
          tr("The last race ended while you were cut off. Only the moves that had arrived count."),
        );
    }
    if (fresh("count") && facts.count) announce(String(facts.count));
    if (fresh("playing") && facts.playing) announce(tr("Go! The race is on."));
    if (fresh("cutOff")) announce(facts.cutOff ? tr("Reconnecting…") : tr("Connected again."));
  }

  /** Also again on a new screen, which clears the notices: "Good game!" often comes just then.
   * @param {Session} session @param {number} now @param {string} screen @param {boolean} arriving */
  #passOnChat(session, now, screen, arriving) {
    const said = session.chat.lines.at(-1);
    const last = this.#lastSaid;
    const isNew = session.chat.heard !== last.count && !arriving;
    this.#lastSaid = { count: session.chat.heard, screen, at: isNew ? now : last.at };
    const wasCleared = screen !== last.screen && screen === "lobby" && now < last.at + NOTICE_MS;
    if (!said || !(isNew || wasCleared)) return;
    if (screen === "lobby" && (said.player === session.player || chatIsInView())) return;
    const tell = preferences.banners || !session.canPlay ? notify : announce;
    tell(`${isolated(said.name)}: ${isolated(asRead(said))}`);
  }
}

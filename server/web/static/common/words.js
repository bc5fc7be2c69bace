// Texts are written in English, and looked up in the same catalogue as the window's.

import catalogue from "./catalogue.js";

/** @typedef {Record<string, string | number>} Values */
/** @import { Phrase } from "./protocol.js" */

export const LANGUAGES = Object.entries(catalogue).map(([code, { name }]) => ({ code, name }));

export let language =
  [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages]
    .map((tag) => tag.toLowerCase().split("-")[0])
    .find((code) => Object.hasOwn(catalogue, code)) ?? "en";

/** @param {string} code */
export function setLanguage(code) {
  language = code;
}

// The same blocks as in shared/text.py.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Fit to be shown inside a line: it reads its own way, and moves nothing around it.
 * @param {string} text */
export function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** @param {string} text @param {Values} values */
function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => isolated(String(values[name])));
}

/** @param {string} text @param {Values} values */
export function tr(text, values = {}) {
  return filled(catalogue[language].texts[text]?.[0] ?? text, values);
}

/** For a text that is not translated alike everywhere.
 * @param {string} context @param {string} text */
export function trc(context, text) {
  return catalogue[language].texts[`${context}\x04${text}`]?.[0] ?? text;
}

/** @param {string} one @param {string} many @param {number} count @param {Values} values */
export function trn(one, many, count, values = {}) {
  const { forms, texts } = catalogue[language];
  const form = Number(forms[count < 100 ? count : 100 + (count % 100)]);
  return filled(texts[one]?.[form] ?? (count === 1 ? one : many), { ...values, count });
}

/** A text that the server has chosen. @param {Phrase | null | undefined} phrase @returns {string} */
export function say(phrase) {
  const { text = "", values = {}, plural } = phrase ?? {};
  const said = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "object" ? say(value) : value,
    ]),
  );
  return plural ? trn(text, plural, Number(said.count), said) : tr(text, said);
}

/** @param {number | string} figure */
export function decimal(figure) {
  return String(figure).replace(".", catalogue[language].decimalSign);
}

/** @param {number} seconds */
export function clockText(seconds) {
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}

/** A day of the club's, whatever the reader's time zone. @param {string} iso A day, or a month. */
export function dateText(iso) {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = iso.length > 7 ? { weekday: "long", day: "numeric" } : { year: "numeric" };
  return new Date(iso).toLocaleDateString(language, { ...parts, month: "long", timeZone: "UTC" });
}

/** Never rounded up, as on a stopwatch. @param {number} ms */
export function finishText(ms, decimals = 1) {
  const fraction = String(1000 + (ms % 1000)).slice(1, 1 + decimals);
  return decimal(`${clockText(Math.floor(ms / 1000))}.${fraction}`);
}

/** @param {number} n */
export function ordinal(n) {
  const last = [11, 12, 13].includes(n % 100) ? 0 : n % 10;
  const endings = [tr("{n}th", { n }), tr("{n}st", { n }), tr("{n}nd", { n }), tr("{n}rd", { n })];
  return endings[last] ?? endings[0];
}

/** Those that there are. @param {(string | number | false | null | undefined)[]} facts */
export function joined(facts, between = " · ") {
  return facts.filter(Boolean).join(between);
}

"use strict";
// What the page says, in English and Danish.

const WORDS = {
  tournament: ["Eight Off tournament", "Turnering i otte kabale"],
  join: ["Join in", "Vær med"],
  howToJoin: ["Open Eight Off, choose “Join a race” and type", "Åbn Otte kabale, vælg “Deltag i et løb”, og skriv"],
  roomCode: ["Room code", "Rumkode"],
  follow: ["Follow on your phone", "Følg med på din telefon"],
  races: ["Race files", "Løbsfiler"],
  print: ["Print", "Udskriv"],
  offline: ["No contact with the server. Trying again…", "Ingen kontakt til serveren. Prøver igen…"],
  closed: ["The room has closed.", "Rummet er lukket."],
  page: ["Page {0} of {1}", "Side {0} af {1}"],
  checkedIn: ["{0} of {1} checked in", "{0} af {1} er her"],
  nobody: ["Waiting for the first player", "Venter på den første spiller"],
  round: ["Round {0}", "Runde {0}"],
  roundOf: ["Round {0} of {1}", "Runde {0} af {1}"],
  qualifying: ["Qualifying", "Kvalifikation"],
  final: ["Final", "Finale"],
  race_off: ["Round {0}, race-off", "Runde {0}, omkamp"],
  heat: ["Heat {0}", "Heat {0}"],
  byes: ["Byes", "Oversiddere"],
  next: ["Next: {0}", "Næste: {0}"],
  standings: ["Standings", "Stilling"],
  finalStandings: ["Final standings", "Slutstilling"],
  winner: ["Winner: {0}", "Vinder: {0}"],
  winners: ["Winners: {0}", "Vindere: {0}"],
  paused: ["Paused", "Pause"],
  too_few: ["Paused: too few players", "Pause: for få spillere"],
  startsIn: ["Starts in", "Starter om"],
  getReady: ["Get ready", "Gør jer klar"],
  time: ["Time", "Tid"],
  left: ["{0} left", "{0} tilbage"],
  done: ["{0} of {1} finished", "{0} af {1} i mål"],
  name: ["Name", "Navn"],
  total: ["Total", "I alt"],
  reached: ["Reached", "Nåede til"],
  withdrawn: ["Withdrawn", "Udgået"],
  disqualified: ["Disqualified", "Diskvalificeret"],
  noShow: ["No-show", "Udeblevet"],
  gave_up: ["Gave up", "Gav op"],
  out_of_time: ["Unfinished", "Ikke i mål"],
};
const LANGUAGES = ["en", "da"];

let language = [new URLSearchParams(location.search).get("lang"), ...navigator.languages, "en"]
  .map((tag) => tag?.toLowerCase().split("-")[0])
  .find((tag) => LANGUAGES.includes(tag));

function say(key, ...values) {
  return WORDS[key][LANGUAGES.indexOf(language)].replace(/\{(\d)\}/g, (_, i) => values[i]);
}

function decimal(number) {
  return String(number).replace(".", language === "da" ? "," : ".");
}

function clockText(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}

function finishText(ms) {
  return decimal(`${clockText(Math.floor(ms / 1000))}.${Math.floor((ms % 1000) / 100)}`);
}

function roundName(round, plan) {
  return plan.format === "series" && round.kind === "round"
    ? say("roundOf", round.number, plan.rounds)
    : say(round.kind, round.number);
}

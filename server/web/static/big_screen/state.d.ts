// What state.json holds: `BigScreen`, in the server's tournament_pages.py.

import type { Phrase } from "../common/words.js";

export interface Row {
  player: number;
  name: string;
  place: number | null;
  state: "in" | "out" | "withdrawn" | "disqualified";
}

export interface Result {
  player: number;
  place?: number;
  advanced?: boolean;
}

export interface Round {
  number: number;
  kind: "round" | "qualifying" | "final" | "race_off";
  heats: Result[][];
  byes: number[];
}

export interface Tournament {
  plan: { title: string };
  status: "check_in" | "running" | "break" | "paused" | "too_few" | "finished";
  standings: Row[];
  played: Round[];
  next: Round | null;
  announcement: string;
  starts_in_ms: number | null;
}

export interface Column {
  role: "points" | "total" | "stage";
  brief: Phrase;
  cells: [value: number | string | null, struck: boolean, label: Phrase | null][];
}

export interface Runner {
  player: number;
  heat: number;
  place: number;
  home: number;
  state: "racing" | "finished" | "gave_up" | "out_of_time";
  time_ms: number | null;
}

export interface State {
  code: string;
  invite: string;
  tournament: Tournament;
  checked_in: number[];
  columns: Column[];
  bracket: boolean;
  rounds_planned: number | null;
  clock_ms: number | null;
  ends_at_ms: number | null;
  runners: Runner[];
}

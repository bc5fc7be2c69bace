// What state.json holds: `BigScreen`, in the server's tournament_pages.py.

import type { Tournament } from "../common/tournament.js";
import type { Phrase } from "../common/words.js";

export type * from "../common/tournament.js";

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
  colour: number | null;
  headway: number;
  if_stopped: [place: number, cards: number] | null;
}

export interface State {
  code: string;
  link: string;
  tournament: Tournament;
  checked_in: number[];
  columns: Column[];
  bracket: boolean;
  rounds_planned: number | null;
  clock_ms: number | null;
  ends_at_ms: number | null;
  runners: Runner[];
}

// What state.json holds: `BigScreen`, in the server's tournament_pages.py.

import type { Round, Row, Tournament } from "../common/tournament.js";
import type { Phrase } from "../common/words.js";
import type { Handicap } from "../seat/protocol.js";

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

/** This and the next two are from shared/tournament/bracket.py. */
export interface Slot {
  player?: number;
  source?: number;
  source_place?: number;
  place?: number;
  goes_on?: boolean;
  no_show?: boolean;
  corrected?: boolean;
  promoted?: boolean;
  race_off?: boolean;
  handicap?: Handicap;
}

export interface Heat {
  number: number;
  state: "played" | "next" | "later" | "bye";
  slots: Slot[];
}

export interface Stage {
  number: number;
  kind: Round["kind"];
  heats: Heat[];
}

export interface State {
  code: string;
  link: string;
  tournament: Tournament;
  checked_in: number[];
  columns: Column[];
  stages: Stage[];
  finalists: number;
  handicaps: Record<number, Handicap>;
  rounds_planned: number | null;
  clock_ms: number | null;
  ends_at_ms: number | null;
  runners: Runner[];
}

/** What every view is drawn from. */
export interface Showing {
  state: State;
  rows: Map<number, Row>;
  /** The stage in rem; null on a phone, which scrolls. */
  room: { width: number; height: number } | null;
  /** The entrant whose phone this is. */
  own: Row | undefined;
}

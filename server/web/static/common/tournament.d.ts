// A tournament as everyone is shown it: shared/tournament/values.py.

export interface Row {
  player: number;
  name: string;
  place: number | null;
  state: "in" | "out" | "withdrawn" | "disqualified";
  points: number[];
  discarded: number[];
  total: number | null;
  reached: number;
  class_name: string;
  class_place: number | null;
  guest: boolean;
}

export interface Result {
  player: number;
  place?: number;
  standing?: import("../seat/protocol.js").Standing;
  advanced?: boolean;
  corrected?: boolean;
  handicap?: import("../seat/protocol.js").Handicap;
}

export interface Round {
  number: number;
  kind: "round" | "qualifying" | "final" | "race_off";
  heats: Result[][];
  byes: number[];
  race: number | null;
  /** From 1, if this is one heat of a round that is played in turns. */
  turn: number;
  turns: number;
}

export interface Correction {
  kind: "add" | "withdraw" | "disqualify" | "rename" | "void" | "place" | "finish";
  player?: number;
  undone?: boolean;
  /** Makes a "withdraw" a merge of two entries, and a "rename" a swap of names. */
  into?: number;
}

export interface Tournament {
  plan: { title: string; break_seconds: number; in_turns: boolean };
  status: "check_in" | "running" | "break" | "paused" | "too_few" | "finished";
  standings: Row[];
  played: Round[];
  next: Round | null;
  corrections: Correction[];
  announcement: string;
  starts_in_ms: number | null;
  /** The turns that follow `next` in its round. */
  later: Round[];
  date: string;
  season: string;
}

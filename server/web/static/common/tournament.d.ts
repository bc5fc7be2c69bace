// A tournament as everyone is shown it: shared/tournament/values.py.

export interface Row {
  player: number;
  name: string;
  place: number | null;
  state: "in" | "out" | "withdrawn" | "disqualified";
  points: number[];
  discarded: number[];
  total: number | null;
}

export interface Result {
  player: number;
  place?: number;
  standing?: import("../seat/protocol.js").Standing;
  advanced?: boolean;
  corrected?: boolean;
}

export interface Round {
  number: number;
  kind: "round" | "qualifying" | "final" | "race_off";
  heats: Result[][];
  byes: number[];
}

export interface Tournament {
  plan: { title: string; break_seconds: number };
  status: "check_in" | "running" | "break" | "paused" | "too_few" | "finished";
  standings: Row[];
  played: Round[];
  next: Round | null;
  announcement: string;
  starts_in_ms: number | null;
}

// The server's messages, as far as the seat uses them. docs/technical/protocol.md describes each.

export interface Rules {
  cells: number;
  empty: "kings" | "any";
  build: "suit" | "alternating";
}

export interface Settings {
  rules: Rules;
  undo: boolean;
  time_limit: number;
  grace: number;
  grade: "easy" | "medium" | "hard" | "expert" | null;
  open_boards: boolean;
}

export interface Handicap {
  cells?: number;
  delay?: number;
}

export interface Seat {
  player: number;
  name: string;
  bot?: boolean;
  ready?: boolean;
  away?: boolean;
  score?: number;
  expected?: boolean;
  watcher?: boolean;
  handicap?: Handicap;
  asks_to_enter?: boolean;
  colour?: number;
}

export type RacerState = "racing" | "finished" | "gave_up" | "out_of_time";
export type Standing = [player: number, up: number, moves: number, ms: number, state: RacerState];

export interface Racer {
  name: string;
  standing: Standing;
  bot?: boolean;
  points?: number;
  heat?: number;
  handicap?: Handicap;
  colour?: number;
  headway?: number;
  if_stopped?: Standing;
  out_for_good?: boolean;
}

export interface Story {
  length_ms: number;
  lines: [player: number, headway: number[]][];
  turn_ms: number | null;
}

export interface Match {
  first_to: number;
  wins: [player: number, wins: number][];
}

export interface Progress {
  type: "progress";
  race: number;
  standings: Standing[];
  headway: number[];
  if_stopped?: Standing[];
}

export interface Race {
  number: number;
  settings: Settings;
  clock_ms: number;
  ends_at_ms: number | null;
  deal: number | null;
  racers: Racer[];
  story?: Story;
}

export interface Room {
  type: "room";
  phase: "lobby" | "dealing" | "countdown" | "racing" | "results";
  host: number | null;
  settings: Settings;
  deal_check: "random" | "checking" | "winnable" | "lost" | "unknown";
  seats: Seat[];
  race: Race | null;
  match?: Match;
  suggestion?: { player: number; handicap: Handicap };
  awaited?: number[];
}

export interface GameView {
  rules: Rules;
  board: string;
  plays: string[];
  undone: number;
}

export interface Snapshot {
  type: "game";
  race: number;
  seq: number;
  game: GameView;
}

export interface Act {
  type: "act";
  race: number;
  seq: number;
  action: string;
  at_ms: number;
}

export interface Said {
  type: "said";
  player: number;
  name: string;
  text: string;
}

export interface Board {
  type: "board";
  race: number;
  player: number;
  rules: Rules;
  board: string | null;
  verdict?: "winnable" | "lost" | "unknown";
}

export interface Refusal {
  code: string;
  message?: string;
  values?: Record<string, string>;
}

export interface TournamentView {
  type: "tournament";
  tournament: import("../common/tournament.js").Tournament & {
    plan: { finalists: number; heat_size: number; approval: boolean };
  };
  rounds_planned?: number;
  finalists?: number;
}

export interface DoorView {
  type: "door";
  title?: string;
  names?: string[];
  due?: number;
  you?: string;
  club?: string;
  alike?: string[];
}

export type Goodbye = { type: "goodbye"; retry?: boolean } & Refusal;

export type Report =
  | Room
  | Snapshot
  | Said
  | Board
  | TournamentView
  | { type: "welcome"; code: string; player: number; chat: Said[] }
  | { type: "ack"; race: number; seq: number }
  | Progress
  | { type: "reach"; way?: string; url?: string }
  | ({ type: "refused"; seq?: number; snapshot?: Snapshot } & Refusal)
  | Goodbye;

export type Request = Act | ({ type: string } & Record<string, unknown>);

// Written from the server's own source by `python -m tests.page_types`. Do not edit.

export type Anything = Report | Request | BigScreen;
export type Report =
  | Said
  | Welcome
  | CheckInList
  | PublicAddress
  | Beat
  | RoomView
  | FriendlyView
  | TournamentView
  | Prospects
  | EndPreview
  | EntryPreview
  | Snapshot
  | Ack
  | Progress
  | News
  | BoardView
  | RaceFile
  | GameLesson
  | WarmUp
  | Refused
  | Goodbye
  | ClubView
  | Opened
  | OwnLink
  | Removed
  | Backup
  | ReadyForBackup
  | BackupRestored
  | ClubStarted
  | HomeView
  | OwnView
  | MayMean
  | History;
/**
 * An array on the wire, because it is by far the most common thing there.
 *
 * @maxItems 5
 */
export type Standing = [
  number,
  number,
  number,
  number,
  "finished" | "gave_up" | "out_of_time" | "racing",
  ...unknown[],
];
/**
 * One who was drawn into a heat, and is not racing in it.
 *
 * @maxItems 3
 */
export type Missing = [number, number, Phrase, ...unknown[]];
/**
 * One entrant's figure in a column.
 *
 * @maxItems 4
 */
export type Cell = [number | string | null, boolean, Phrase | null, boolean, ...unknown[]];
/**
 * A member's strength.
 *
 * @maxItems 2
 */
export type Rating = [number, number, ...unknown[]];
/**
 * What an evening gave a member.
 *
 * @maxItems 3
 */
export type Score = [number, number, number, ...unknown[]];
export type Request =
  | Hello
  | CheckInQuery
  | Ready
  | Say
  | Configure
  | SetHandicap
  | SetDelays
  | SetMatch
  | SetWatcher
  | Watch
  | Fetch
  | AskLesson
  | AskWarmUp
  | Start
  | EndRace
  | PreviewEnd
  | Remove
  | Rematch
  | Act
  | Leave
  | OpenUp
  | SetPlan
  | Enter
  | PlayAs
  | PreviewEntry
  | Correct
  | Uncorrect
  | FreeSeat
  | SetEntrant
  | Announce
  | Direct
  | OpenClub
  | AddMembers
  | EditMember
  | MergeMembers
  | UnmergeMember
  | Answer
  | AskOwnLink
  | ForgetDevices
  | StrikeAttempt
  | RemoveMember
  | SetSeason
  | CountEvening
  | OpenEvening
  | DeleteEvening
  | RenewLink
  | SetClub
  | DeleteClub
  | AskBackup
  | OfferBackup
  | BackupPart
  | StartClub
  | VisitClub
  | SayWho
  | PlayDaily
  | RaceLive
  | AskHistory;

/**
 * A line of chat, and who said it.
 */
export interface Said {
  type: "said";
  player: number;
  name: string;
  text: string;
}
/**
 * The answer to a hello that got a seat.
 */
export interface Welcome {
  type: "welcome";
  version: number;
  code: string;
  player: number;
  chat: Said[];
  /**
   * @default []
   */
  offers?: string[];
  /**
   * @default 300
   */
  chat_length?: number;
}
/**
 * The answer to a `CheckInQuery`. It is empty unless the room is a tournament's.
 */
export interface CheckInList {
  type: "door";
  /**
   * @default ""
   */
  title?: string;
  /**
   * @default []
   */
  names?: string[];
  /**
   * @default 0
   */
  due?: number;
  /**
   * @default ""
   */
  you?: string;
  /**
   * @default ""
   */
  club?: string;
  /**
   * @default []
   */
  alike?: string[];
}
/**
 * How the server is reached from outside its network.
 */
export interface PublicAddress {
  type: "reach";
  /**
   * @default "home"
   */
  way?: string;
  /**
   * @default ""
   */
  url?: string;
  /**
   * @default ""
   */
  problem?: string;
}
/**
 * Goes with each ping on a JSON connection, since a browser shows a page no pings.
 */
export interface Beat {
  type: "beat";
}
/**
 * The whole room, which replaces what was known of it.
 */
export interface RoomView {
  type: "room";
  phase: "countdown" | "dealing" | "lobby" | "racing" | "results";
  host: number | null;
  settings: Settings;
  deal_check: "checking" | "lost" | "random" | "unknown" | "winnable";
  seats: SeatView[];
  race: RaceView | null;
  /**
   * @default null
   */
  match?: MatchScore | null;
  /**
   * @default null
   */
  suggestion?: Suggestion | null;
  /**
   * @default ""
   */
  daily?: string;
}
/**
 * How a room's races are set.
 */
export interface Settings {
  /**
   * @default {"cells":8,"empty":"kings","build":"suit"}
   */
  rules: Rules;
  /**
   * @default true
   */
  undo: boolean;
  /**
   * @default 0
   */
  time_limit: number;
  /**
   * @default 600
   */
  grace: number;
  /**
   * @default null
   */
  grade: "easy" | "expert" | "hard" | "medium" | null;
  /**
   * @default false
   */
  private: boolean;
  /**
   * @default true
   */
  open_boards: boolean;
}
/**
 * The three variant options. The defaults are standard Eight Off.
 */
export interface Rules {
  /**
   * @default 8
   */
  cells: number;
  /**
   * @default "kings"
   */
  empty: "any" | "kings";
  /**
   * @default "suit"
   */
  build: "alternating" | "suit";
}
/**
 * A seat, as everyone is shown it.
 */
export interface SeatView {
  player: number;
  name: string;
  colour: number;
  /**
   * @default false
   */
  bot?: boolean;
  /**
   * @default false
   */
  ready?: boolean;
  /**
   * @default false
   */
  away?: boolean;
  /**
   * @default 0
   */
  score?: number;
  /**
   * @default false
   */
  expected?: boolean;
  /**
   * @default false
   */
  watcher?: boolean;
  /**
   * @default {}
   */
  handicap?: Handicap;
  /**
   * @default false
   */
  asks_to_enter?: boolean;
  /**
   * @default false
   */
  new_device?: boolean;
  /**
   * @default "here"
   */
  presence?: "at_the_door" | "away" | "here" | "not_here";
}
/**
 * Fewer cells, a later start, or both.
 */
export interface Handicap {
  /**
   * @default 8
   */
  cells?: number;
  /**
   * @default 0
   */
  delay?: number;
}
/**
 * A race, as everyone is shown it: without its cards.
 */
export interface RaceView {
  number: number;
  settings: Settings;
  clock_ms: number;
  ends_at_ms: number | null;
  deal: number | null;
  racers: RacerView[];
  ranking: Ranking;
  /**
   * @default null
   */
  story?: Story | null;
  /**
   * @default null
   */
  recap?: Recap | null;
}
/**
 * A racer, as everyone is shown them.
 */
export interface RacerView {
  name: string;
  standing: Standing;
  colour: number;
  headway: number;
  /**
   * @default false
   */
  bot?: boolean;
  /**
   * @default null
   */
  place?: number | null;
  /**
   * @default 0
   */
  points?: number;
  /**
   * @default 0
   */
  heat?: number;
  /**
   * @default {}
   */
  handicap?: Handicap;
  /**
   * @default null
   */
  if_stopped?: Standing | null;
  /**
   * @default false
   */
  out_for_good?: boolean;
  /**
   * @default false
   */
  ghost?: boolean;
}
/**
 * How a race is listed.
 */
export interface Ranking {
  order: number[];
  /**
   * @default []
   */
  places?: [number, number][];
  /**
   * @default []
   */
  remarks?: [number, Phrase][];
  /**
   * @default []
   */
  barred?: number[];
  /**
   * @default false
   */
  by_cards?: boolean;
  /**
   * @default []
   */
  missing?: Missing[];
  /**
   * @default []
   */
  fight?: number[];
}
/**
 * A text with its values, to be translated by whoever shows it.
 *
 * A value that is a text, such as a name, is shown as it is.
 */
export interface Phrase {
  /**
   * @default ""
   */
  text?: string;
  /**
   * @default {}
   */
  values?: {
    [k: string]: number | string | Phrase;
  };
  /**
   * @default ""
   */
  plural?: string;
}
/**
 * What the results show of a race's course.
 */
export interface Story {
  length_ms: number;
  lines: [number, [number, number, ...number[]]][];
  turn_ms: number | null;
}
/**
 * How a race was won.
 */
export interface Recap {
  margin: Phrase;
  /**
   * @default null
   */
  turning_point?: Phrase | null;
}
/**
 * Where a match stands.
 */
export interface MatchScore {
  first_to: number;
  /**
   * @default []
   */
  wins: [number, number][];
}
/**
 * A handicap that would have made the last races close.
 */
export interface Suggestion {
  player: number;
  handicap: Handicap;
}
/**
 * Where a room of friends stands, for one player.
 */
export interface FriendlyView {
  type: "friendly";
  /**
   * @default {}
   */
  setup?: SetupView;
  /**
   * @default null
   */
  title?: Phrase | null;
  /**
   * @default null
   */
  waiting?: Phrase | null;
  /**
   * @default null
   */
  again?: Phrase | null;
  /**
   * @default false
   */
  can_start?: boolean;
  /**
   * @default null
   */
  lesson?: number | null;
  /**
   * @default []
   */
  for_chat?: Phrase[];
}
/**
 * How the next race is set, in words.
 */
export interface SetupView {
  /**
   * @default []
   */
  summary?: Phrase[];
  /**
   * @default null
   */
  deal_note?: Phrase | null;
  /**
   * @default false
   */
  deal_in_doubt?: boolean;
  /**
   * @default true
   */
  standard?: boolean;
}
/**
 * The whole tournament, sent ahead of the room's view.
 */
export interface TournamentView {
  type: "tournament";
  tournament: Tournament;
  summary: Summary;
  /**
   * @default null
   */
  rounds_planned?: number | null;
  /**
   * @default ""
   */
  format?: string;
  /**
   * @default 0
   */
  finalists?: number;
}
/**
 * All that a player or a page is told of one.
 */
export interface Tournament {
  plan: Plan;
  status: "break" | "check_in" | "finished" | "paused" | "running" | "too_few";
  standings: StandingsRow[];
  played: Round[];
  next: Round | null;
  /**
   * @default []
   */
  corrections: Correction[];
  /**
   * @default ""
   */
  announcement: string;
  /**
   * @default null
   */
  starts_in_ms: number | null;
  /**
   * @default []
   */
  later: Round[];
  /**
   * @default ""
   */
  date: string;
  /**
   * @default ""
   */
  season: string;
  /**
   * @default 1
   */
  nth: number;
}
/**
 * How the organiser has set the tournament up.
 */
export interface Plan {
  /**
   * @default ""
   */
  title: string;
  /**
   * @default "series"
   */
  format: string;
  /**
   * @default 5
   */
  rounds: number;
  /**
   * @default 0
   */
  discards: number;
  /**
   * @default 4
   */
  heat_size: number;
  /**
   * @default 2
   */
  advancing: number;
  /**
   * @default false
   */
  qualifying: boolean;
  /**
   * @default true
   */
  walk_ins: boolean;
  /**
   * @default 0
   */
  break_seconds: number;
  /**
   * @default 4
   */
  finalists: number;
  /**
   * @default false
   */
  in_turns: boolean;
  /**
   * @default false
   */
  by_rating: boolean;
  /**
   * @default false
   */
  approval: boolean;
  /**
   * @default false
   */
  guests: boolean;
  /**
   * @default false
   */
  shared_devices: boolean;
}
/**
 * An entrant's line in the standings.
 */
export interface StandingsRow {
  player: number;
  name: string;
  place: number | null;
  /**
   * @default "in"
   */
  state: "disqualified" | "in" | "out" | "withdrawn";
  /**
   * @default []
   */
  points: number[];
  /**
   * @default []
   */
  discarded: number[];
  /**
   * @default null
   */
  total: number | null;
  /**
   * @default 0
   */
  reached: number;
  /**
   * @default ""
   */
  class_name: string;
  /**
   * @default null
   */
  class_place: number | null;
  /**
   * @default false
   */
  guest: boolean;
}
/**
 * One race of a tournament, played or to come.
 */
export interface Round {
  number: number;
  kind: "final" | "qualifying" | "race_off" | "round";
  heats: Result[][];
  /**
   * @default []
   */
  byes: number[];
  /**
   * @default null
   */
  race: number | null;
  /**
   * @default null
   */
  deal: number | null;
  /**
   * @default 0
   */
  turn: number;
  /**
   * @default 0
   */
  turns: number;
}
/**
 * An entrant's line in a heat. There are thousands, so the garbage collector skips them.
 */
export interface Result {
  player: number;
  /**
   * @default null
   */
  place?: number | null;
  /**
   * @default null
   */
  standing?: Standing | null;
  /**
   * @default false
   */
  advanced?: boolean;
  /**
   * @default false
   */
  corrected?: boolean;
  /**
   * @default {}
   */
  handicap?: Handicap;
  /**
   * @default null
   */
  barred?: "disqualified" | "withdrawn" | null;
  /**
   * @default null
   */
  remark?: Phrase | null;
}
/**
 * A change that the organiser made to the entrants or the results.
 */
export interface Correction {
  kind: "add" | "disqualify" | "finish" | "place" | "rename" | "void" | "withdraw";
  /**
   * @default 0
   */
  player?: number;
  /**
   * @default 0
   */
  race?: number;
  /**
   * @default 0
   */
  place?: number;
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default 0
   */
  after?: number;
  /**
   * @default false
   */
  undone?: boolean;
  /**
   * @default 0
   */
  round?: number;
  /**
   * @default 0
   */
  into?: number;
  /**
   * @default ""
   */
  was?: string;
  /**
   * @default 0
   */
  during?: number;
}
/**
 * All that is said of a tournament besides its bare facts.
 */
export interface Summary {
  headline: Phrase;
  rounds: RoundNames[];
  columns: Column[];
  places: (number | null)[];
  remarks: (Phrase | null)[];
  finalists: number[];
  finalists_are: Phrase | null;
  /**
   * @default []
   */
  for_chat: Phrase[];
}
/**
 * What a round is called.
 */
export interface RoundNames {
  whole: Phrase;
  heats: (Phrase | null)[];
  title: Phrase;
}
/**
 * A column of the standings, with a cell for each row, in their order.
 */
export interface Column {
  role:
    | "class"
    | "class_place"
    | "detail"
    | "figure"
    | "name"
    | "place"
    | "points"
    | "races"
    | "rating"
    | "stage"
    | "total";
  heading: Phrase;
  brief: Phrase;
  cells: Cell[];
  /**
   * @default null
   */
  decimals?: number | null;
  /**
   * @default ""
   */
  date?: string;
  /**
   * @default ""
   */
  title?: string;
  /**
   * @default 1
   */
  nth?: number;
}
/**
 * What is next in a tournament, for one player.
 */
export interface Prospects {
  type: "prospects";
  /**
   * @default []
   */
  lines?: Phrase[];
  /**
   * @default null
   */
  waiting?: Phrase | null;
  /**
   * @default false
   */
  races_again?: boolean;
  /**
   * @default false
   */
  can_pass_on?: boolean;
  /**
   * @default false
   */
  may_be_another?: boolean;
  /**
   * @default null
   */
  lesson?: number | null;
}
/**
 * The answer to a `PreviewEnd`.
 */
export interface EndPreview {
  type: "end_preview";
  race: number;
  ranking: Ranking;
  standings: Standing[];
}
/**
 * The answer to a `PreviewEntry`: the next round as it is, and as it would be.
 */
export interface EntryPreview {
  type: "entry_preview";
  before: Round;
  after: Round;
  newcomers: [number, string][];
}
/**
 * A player's own game: the start signal, and what a returning player resumes from.
 */
export interface Snapshot {
  type: "game";
  race: number;
  seq: number;
  game: GameView;
}
/**
 * The opening cards and every play, so that it needs no shuffle and keeps undo and redo.
 */
export interface GameView {
  rules: Rules;
  board: string;
  /**
   * @default []
   */
  plays: string[];
  /**
   * @default 0
   */
  undone: number;
}
/**
 * An action was accepted, and is on the server's disk.
 */
export interface Ack {
  type: "ack";
  race: number;
  seq: number;
  /**
   * @default false
   */
  repeat?: boolean;
}
/**
 * The standings that have changed.
 */
export interface Progress {
  type: "progress";
  race: number;
  standings: Standing[];
  /**
   * @default []
   */
  headway?: number[];
  /**
   * @default []
   */
  if_stopped?: Standing[];
  /**
   * @default null
   */
  ranking?: Ranking | null;
}
/**
 * A banner, for one who is racing.
 */
export interface News {
  type: "news";
  race: number;
  text: Phrase;
  /**
   * @default null
   */
  colour?: number | null;
}
/**
 * A racer's cards as they lie now. It goes to nobody who is still racing.
 */
export interface BoardView {
  type: "board";
  race: number;
  player: number;
  rules: Rules;
  board: string | null;
  /**
   * @default "unknown"
   */
  verdict?: "lost" | "unknown" | "winnable";
}
/**
 * A race's recording, as a file.
 */
export interface RaceFile {
  type: "race_file";
  race: number;
  data: string;
}
/**
 * The answer to an `AskLesson`.
 */
export interface GameLesson {
  type: "lesson";
  race: number;
  rules: Rules;
  summary: Phrase[];
  advice: Phrase | null;
  moves: CostlyMoveView[];
}
/**
 * A move to learn from, with all that it takes to show it.
 */
export interface CostlyMoveView {
  number: number;
  cost: number | null;
  board: string;
  played: string;
  line: string[];
  better: number;
  heading: Phrase;
  about_played: Phrase;
  about_better: Phrase;
}
/**
 * The answer to an `AskWarmUp`: a winnable deal, under the player's own rules.
 */
export interface WarmUp {
  type: "warm_up";
  game: GameView;
}
/**
 * A request was not carried out, and why.
 */
export interface Refused {
  type: "refused";
  code: string;
  message: string;
  /**
   * @default {}
   */
  values?: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  race?: number | null;
  /**
   * @default null
   */
  seq?: number | null;
  /**
   * @default null
   */
  snapshot?: Snapshot | null;
  /**
   * @default ""
   */
  request?: string;
}
/**
 * The last message on a connection that the server closes.
 */
export interface Goodbye {
  type: "goodbye";
  code: string;
  message: string;
  /**
   * @default {}
   */
  values?: {
    [k: string]: string;
  };
  /**
   * @default false
   */
  retry?: boolean;
}
/**
 * The whole club, which replaces what was known of it.
 */
export interface ClubView {
  type: "club";
  link: string;
  members: MemberView[];
  evenings: EveningView[];
  seasons: SeasonView[];
  /**
   * @default 0
   */
  seconds_per_point?: number;
  /**
   * @default []
   */
  questions?: QuestionView[];
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default ""
   */
  time_zone?: string;
  /**
   * @default ""
   */
  home_link?: string;
  /**
   * @default ""
   */
  organiser_link?: string;
  /**
   * @default false
   */
  tallying?: boolean;
}
/**
 * A member, as the organiser is shown them.
 */
export interface MemberView {
  id: number;
  name: string;
  /**
   * @default ""
   */
  class_name?: string;
  /**
   * @default null
   */
  rating?: Rating | null;
  /**
   * @default false
   */
  removed?: boolean;
  /**
   * @default 0
   */
  devices?: number;
  /**
   * @default []
   */
  merged?: [number, string][];
  /**
   * @default false
   */
  away?: boolean;
  /**
   * @default []
   */
  attempts?: string[];
}
/**
 * A line in the list of tournaments.
 */
export interface EveningView {
  number: number;
  date: string;
  title: string;
  season: string;
  players: number;
  winners: string[];
  /**
   * @default ""
   */
  code?: string;
  /**
   * @default []
   */
  members?: [number, number][];
  /**
   * @default []
   */
  known?: number[];
  /**
   * @default false
   */
  over?: boolean;
  /**
   * @default []
   */
  places?: FinalPlace[];
  /**
   * @default 1
   */
  nth?: number;
}
/**
 * Where someone came in a tournament.
 */
export interface FinalPlace {
  place: number;
  name: string;
  /**
   * @default []
   */
  facts?: Phrase[];
}
/**
 * A season and its table.
 */
export interface SeasonView {
  name: string;
  best: number;
  table: Line[];
}
/**
 * A member's line in a season's table.
 */
export interface Line {
  member: number;
  place: number;
  points: number;
  evenings: number;
  /**
   * @default null
   */
  class_place?: number | null;
  /**
   * @default {}
   */
  scores?: {
    [k: string]: Score;
  };
  /**
   * @default []
   */
  left_out?: number[];
}
/**
 * Whether someone is the member whose name theirs is like.
 */
export interface QuestionView {
  member: number;
  name: string;
  other: number;
  other_name: string;
  counted: boolean;
  evenings: number[];
}
/**
 * The answer to a request for a seat: an `OpenEvening`, a `PlayDaily` or a `RaceLive`.
 */
export interface Opened {
  type: "opened";
  code: string;
}
/**
 * The answer to an `AskOwnLink`.
 */
export interface OwnLink {
  type: "own_link";
  member: number;
  link: string;
}
/**
 * A member has been removed. Whoever keeps copies of the club's races is to follow suit.
 */
export interface Removed {
  type: "removed";
  names: string[];
  deals: number[];
}
/**
 * The answer to an `AskBackup`.
 */
export interface Backup {
  type: "backup";
  data: string;
}
/**
 * The answer to an `OfferBackup`.
 */
export interface ReadyForBackup {
  type: "ready_for_backup";
  part_bytes: number;
}
/**
 * The answer to the last `BackupPart`. A `Goodbye` follows, and the same key opens the club.
 */
export interface BackupRestored {
  type: "backup_restored";
}
/**
 * The answer to a `StartClub`.
 */
export interface ClubStarted {
  type: "club_started";
  link: string;
  organiser_link: string;
}
/**
 * The club's home, which replaces what was known of it.
 */
export interface HomeView {
  type: "home";
  club: string;
  name: string;
  link: string;
  members: [number, string][];
  today: DayView;
  month: MonthView;
  time_limit: number;
  /**
   * @default null
   */
  yesterday?: DayView | null;
  /**
   * @default []
   */
  on?: OnNow[];
  /**
   * @default ""
   */
  season_link?: string;
  /**
   * @default ""
   */
  expires?: string;
  /**
   * @default false
   */
  on_a_laptop?: boolean;
}
/**
 * A daily race, as far as it has come.
 */
export interface DayView {
  date: string;
  /**
   * @default []
   */
  results: DayLine[];
  /**
   * @default []
   */
  playing: string[];
  /**
   * @default []
   */
  yet_to_play: string[];
  /**
   * @default null
   */
  deal: number | null;
  /**
   * @default null
   */
  note: Phrase | null;
}
/**
 * A member's result in a daily race.
 */
export interface DayLine {
  member: number;
  name: string;
  place: number;
  home: number;
  time_ms: number;
  state: "finished" | "gave_up" | "out_of_time" | "racing";
  result: Phrase;
}
/**
 * A month's table of the daily races.
 */
export interface MonthView {
  month: string;
  table: MonthLine[];
  rule: Phrase;
}
/**
 * A member's line in a month's table.
 */
export interface MonthLine {
  member: number;
  name: string;
  place: number;
  points: number;
  days: number;
  wins: number;
  /**
   * @default 0
   */
  streak: number;
}
/**
 * Something of the club's that can be joined just now.
 */
export interface OnNow {
  kind: "race" | "tournament";
  code: string;
  text: Phrase;
}
/**
 * Who this visitor is. It follows the first `HomeView`, and then comes at each change.
 */
export interface OwnView {
  type: "you";
  /**
   * @default 0
   */
  member?: number;
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default "open"
   */
  attempt?: "open" | "over" | "under_way";
  /**
   * @default false
   */
  can_look_back?: boolean;
  /**
   * @default 0
   */
  streak?: number;
  /**
   * @default ""
   */
  own_link?: string;
  /**
   * @default []
   */
  for_chat?: Phrase[];
  /**
   * @default false
   */
  organiser?: boolean;
}
/**
 * The answer to a `SayWho` whose name is new, and like these members'.
 */
export interface MayMean {
  type: "may_mean";
  names: string[];
}
/**
 * The answer to an `AskHistory`.
 */
export interface History {
  type: "history";
  months: MonthView[];
  /**
   * @default 0
   */
  member?: number;
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default 0
   */
  days?: number;
  /**
   * @default 0
   */
  wins?: number;
  /**
   * @default 0
   */
  streak?: number;
  /**
   * @default 0
   */
  longest_streak?: number;
  /**
   * @default []
   */
  against?: HeadToHead[];
}
/**
 * How one member has done against another, in the daily and the live races together.
 */
export interface HeadToHead {
  member: number;
  name: string;
  won: number;
  lost: number;
  tied: number;
}
/**
 * The first message, which asks for a seat.
 */
export interface Hello {
  type: "hello";
  version: number;
  name: string;
  token: string;
  /**
   * @default false
   */
  resume?: boolean;
  /**
   * @default false
   */
  any_name?: boolean;
  /**
   * @default false
   */
  bot?: boolean;
  /**
   * @default false
   */
  private?: boolean;
  /**
   * @default false
   */
  tournament?: boolean;
  /**
   * @default ""
   */
  key?: string;
  /**
   * @default false
   */
  watcher?: boolean;
  /**
   * @default []
   */
  is_not?: string[];
  /**
   * @default ""
   */
  owner_key?: string;
  /**
   * @default ""
   */
  device?: string;
  /**
   * @default ""
   */
  member_key?: string;
  /**
   * @default false
   */
  leaving?: boolean;
  /**
   * @default 0
   */
  edition?: number;
  /**
   * @default ""
   */
  hosting_key?: string;
  /**
   * @default false
   */
  keep_open?: boolean;
}
/**
 * The first and only message of one who asks who is expected, before saying hello.
 */
export interface CheckInQuery {
  type: "knock";
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default ""
   */
  typed?: string;
}
/**
 * Sets the lobby's ready mark.
 */
export interface Ready {
  type: "ready";
  /**
   * @default true
   */
  ready?: boolean;
}
/**
 * A line of chat.
 */
export interface Say {
  type: "say";
  text: string;
}
/**
 * Changes the settings that it names, and no others.
 */
export interface Configure {
  type: "configure";
  deal?: number | null;
  rules?: Rules;
  undo?: boolean;
  time_limit?: number;
  grace?: number;
  grade?: "easy" | "expert" | "hard" | "medium" | null;
  private?: boolean;
  open_boards?: boolean;
  cells?: number;
  empty?: "any" | "kings";
  build?: "alternating" | "suit";
}
/**
 * The host gives a player a handicap.
 */
export interface SetHandicap {
  type: "set_handicap";
  player: number;
  handicap: Handicap;
  /**
   * @default null
   */
  only?: "cells" | "delay" | null;
}
/**
 * The host gives many players their late starts at once.
 */
export interface SetDelays {
  type: "set_delays";
  delays: [number, number][];
}
/**
 * The host makes the races a match, or with 0 single races again.
 */
export interface SetMatch {
  type: "set_match";
  first_to: number;
}
/**
 * Sits the races out, or comes back into them.
 */
export interface SetWatcher {
  type: "set_watcher";
  /**
   * @default true
   */
  watcher?: boolean;
}
/**
 * Replaces the players whose boards are followed, until the race is over.
 */
export interface Watch {
  type: "watch";
  race: number;
  /**
   * @maxItems 16
   */
  players: number[];
}
/**
 * Asks for a race file.
 */
export interface Fetch {
  type: "fetch";
  race: number;
}
/**
 * Asks what there is to learn from one's own game, in a race that is over.
 */
export interface AskLesson {
  type: "ask_lesson";
  race: number;
}
/**
 * Asks for a deal to play while waiting.
 */
export interface AskWarmUp {
  type: "ask_warm_up";
}
/**
 * The host starts the next race.
 */
export interface Start {
  type: "start";
}
/**
 * The host ends the race that is on.
 */
export interface EndRace {
  type: "end_race";
  race: number;
}
/**
 * The host asks what would come of ending the race now. Changes nothing.
 */
export interface PreviewEnd {
  type: "preview_end";
  race: number;
}
/**
 * The host sends a player away.
 */
export interface Remove {
  type: "remove";
  player: number;
}
/**
 * Ready for another race, which starts when all are.
 */
export interface Rematch {
  type: "rematch";
  race: number;
}
/**
 * A play, an undo, a redo, a restart, giving up or taking that back.
 */
export interface Act {
  type: "act";
  race: number;
  seq: number;
  action: string;
  /**
   * @default null
   */
  at_ms?: number | null;
}
/**
 * The player is going.
 */
export interface Leave {
  type: "leave";
  /**
   * @default false
   */
  keep_seat?: boolean;
  /**
   * @default false
   */
  wrong_name?: boolean;
}
/**
 * The owner of a personal server chooses how it is reached from outside its network.
 */
export interface OpenUp {
  type: "open_up";
  owner_key: string;
  way: "address" | "funnel" | "home" | "router";
  /**
   * @default ""
   */
  url?: string;
}
/**
 * Replaces the tournament's plan.
 */
export interface SetPlan {
  type: "set_plan";
  plan: Plan;
}
/**
 * Adds entrants, whose names then claim their seats; or says yes to those who wait.
 */
export interface Enter {
  type: "enter";
  names: string[];
  /**
   * @default false
   */
  as_list?: boolean;
}
/**
 * The organiser plays too, under a name that is listed and free or under a new one.
 */
export interface PlayAs {
  type: "play_as";
  name: string;
}
/**
 * Asks what the next draw would be with these entered too. Changes nothing.
 */
export interface PreviewEntry {
  type: "preview_entry";
  names: string[];
}
/**
 * Adds a correction to the book.
 */
export interface Correct {
  type: "correct";
  correction: Correction;
  /**
   * @default false
   */
  confirmed?: boolean;
  /**
   * @default false
   */
  same_person?: boolean;
}
/**
 * Undoes a correction.
 */
export interface Uncorrect {
  type: "uncorrect";
  index: number;
  /**
   * @default false
   */
  confirmed?: boolean;
}
/**
 * Lets an entrant join from another computer.
 */
export interface FreeSeat {
  type: "free_seat";
  player: number;
}
/**
 * Replaces an entrant's class, and whether they are a guest.
 */
export interface SetEntrant {
  type: "set_entrant";
  player: number;
  /**
   * @default ""
   */
  class_name?: string;
  /**
   * @default false
   */
  guest?: boolean;
}
/**
 * Replaces the announcement.
 */
export interface Announce {
  type: "announce";
  text: string;
}
/**
 * Steers the evening.
 */
export interface Direct {
  type: "direct";
  what: "close" | "drop_absent" | "extend" | "pause" | "repeat" | "resume";
}
/**
 * Asks for the club, as the first message and in place of a hello.
 */
export interface OpenClub {
  type: "open_club";
  key: string;
}
/**
 * Adds members. Those who are members already stay as they are.
 */
export interface AddMembers {
  type: "add_members";
  names: string[];
}
/**
 * Replaces a member's name and class.
 */
export interface EditMember {
  type: "edit_member";
  member: number;
  name: string;
  /**
   * @default ""
   */
  class_name?: string;
}
/**
 * Two members are one person.
 */
export interface MergeMembers {
  type: "merge_members";
  member: number;
  into: number;
}
/**
 * Undoes the merge of this member into another.
 */
export interface UnmergeMember {
  type: "unmerge_member";
  member: number;
}
/**
 * Says whether the two of a `QuestionView` are one person.
 */
export interface Answer {
  type: "answer";
  member: number;
  other: number;
  same_person: boolean;
}
/**
 * Asks for the link that makes a browser known as this member.
 */
export interface AskOwnLink {
  type: "ask_own_link";
  member: number;
}
/**
 * No device is known as this member any more, and their own link stops working.
 */
export interface ForgetDevices {
  type: "forget_devices";
  member: number;
}
/**
 * Someone else played today's or yesterday's daily race under this member's name.
 */
export interface StrikeAttempt {
  type: "strike_attempt";
  member: number;
  date: string;
}
/**
 * Takes the name out of all that is stored, and leaves the results.
 */
export interface RemoveMember {
  type: "remove_member";
  member: number;
}
/**
 * Changes a season's name, or how many of its evenings count.
 */
export interface SetSeason {
  type: "set_season";
  season: string;
  name: string;
  /**
   * @default 0
   */
  best?: number;
}
/**
 * Makes an evening count towards a season, which may be a new one; or towards none.
 */
export interface CountEvening {
  type: "count_evening";
  evening: number;
  /**
   * @default ""
   */
  season?: string;
}
/**
 * Opens an evening's room, and gives its organiser's seat to this token.
 */
export interface OpenEvening {
  type: "open_evening";
  evening: number;
  name: string;
  token: string;
}
/**
 * Deletes an evening, with its results and its races.
 */
export interface DeleteEvening {
  type: "delete_evening";
  evening: number;
}
/**
 * Shuts out those who have the old link to the club's pages.
 */
export interface RenewLink {
  type: "renew_link";
  /**
   * @default false
   */
  organiser?: boolean;
}
/**
 * Changes the club's name or its time zone. None leaves either as it is.
 */
export interface SetClub {
  type: "set_club";
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default ""
   */
  time_zone?: string;
}
/**
 * Deletes the club, with all that it has stored. The answer is a `Goodbye`.
 */
export interface DeleteClub {
  type: "delete_club";
}
/**
 * Asks for a backup of this club alone.
 */
export interface AskBackup {
  type: "ask_backup";
}
/**
 * The club in a backup is to take this one's place.
 */
export interface OfferBackup {
  type: "offer_backup";
  size: number;
}
/**
 * The next bytes of the backup that was offered.
 */
export interface BackupPart {
  type: "backup_part";
  data: string;
}
/**
 * The first and only message of one who starts a club.
 */
export interface StartClub {
  type: "start_club";
  name: string;
  /**
   * @default ""
   */
  time_zone?: string;
  /**
   * @default ""
   */
  hosting_key?: string;
  /**
   * @default ""
   */
  owner_key?: string;
}
/**
 * Asks for a club's home, as the first message and in place of a hello.
 */
export interface VisitClub {
  type: "visit_club";
  key: string;
  /**
   * @default ""
   */
  device?: string;
  /**
   * @default 0
   */
  member?: number;
  /**
   * @default ""
   */
  member_key?: string;
}
/**
 * Says which member this device is, or joins the club.
 */
export interface SayWho {
  type: "say_who";
  name: string;
  /**
   * @default ""
   */
  device?: string;
  /**
   * @default false
   */
  is_new?: boolean;
}
/**
 * Gives this token the seat of the member's attempt: new, under way, or over.
 */
export interface PlayDaily {
  type: "play_daily";
  token: string;
}
/**
 * Gives this token the member's seat in the club's live race, which is opened if need be.
 */
export interface RaceLive {
  type: "race_live";
  token: string;
}
/**
 * Asks for the earlier months, and for one member's record against each of the others.
 */
export interface AskHistory {
  type: "ask_history";
  /**
   * @default 0
   */
  member?: number;
}
/**
 * All that the page is told. It has no cards, and no deal that is being raced.
 */
export interface BigScreen {
  code: string;
  link: string;
  tournament: Tournament;
  summary: Summary;
  stages: Stage[];
  /**
   * @default {}
   */
  presence: {
    [k: string]: "at_the_door" | "away" | "here" | "not_here";
  };
  /**
   * @default {}
   */
  handicaps: {
    [k: string]: Handicap;
  };
  /**
   * @default null
   */
  race: LiveRace | null;
}
/**
 * A whole round, with its byes first.
 */
export interface Stage {
  number: number;
  kind: "final" | "qualifying" | "race_off" | "round";
  heats: Heat[];
  name: Phrase;
}
/**
 * A bye is one too, with a single slot, so that everyone comes from somewhere.
 */
export interface Heat {
  number: number;
  state: "bye" | "later" | "next" | "played";
  slots: Slot[];
}
/**
 * A line in a heat: an entrant, or room for whoever comes from an earlier heat.
 */
export interface Slot {
  /**
   * @default 0
   */
  player?: number;
  /**
   * @default null
   */
  source?: number | null;
  /**
   * @default 0
   */
  source_place?: number;
  /**
   * @default null
   */
  place?: number | null;
  /**
   * @default false
   */
  goes_on?: boolean;
  /**
   * @default null
   */
  remark?: Phrase | null;
  /**
   * @default false
   */
  sits_out?: boolean;
  /**
   * @default false
   */
  corrected?: boolean;
  /**
   * @default false
   */
  promoted?: boolean;
  /**
   * @default false
   */
  race_off?: boolean;
  /**
   * @default {}
   */
  handicap?: Handicap;
}
/**
 * The round that is on.
 */
export interface LiveRace {
  clock_ms: number;
  ends_at_ms: number | null;
  ranking: Ranking;
  runners: Runner[];
}
/**
 * A racer's progress, for the big screen.
 */
export interface Runner {
  player: number;
  heat: number;
  home: number;
  state: "finished" | "gave_up" | "out_of_time" | "racing";
  time_ms: number;
  colour: number;
  headway: number;
}

// What a screen is given, and what it returns.

import type { RoomView } from "../../common/protocol.js";
import type { Tree } from "../../common/ui/markup.js";
import type { AnyPage, Screen as AnyScreen } from "../../common/ui/page.js";
import type { Session } from "../network/session.js";
import type { Practice } from "../practice/practice.js";
import type { Board } from "../table/board.js";
import type { Table } from "../table/table.js";
import type { Visit } from "../visit.js";

/** Where the guest is in a lesson. */
export interface Study {
  race: number;
  /** Which of its costly moves is on the board; none on its first page. */
  move: number | null;
  /** How many moves of the better line have been made. */
  step: number;
}

/** The seat's. */
export interface Page extends AnyPage {
  visit: Visit;
  table: Table;
  otherBoard: Board;
  /** The player whose board is being watched; 0 is whoever leads. */
  watched: number | null;
  /** By one who watched the last race to its end. */
  followed: number | null;
  study: Study | null;
  practice: Practice;
}

export interface Screen extends AnyScreen {
  /** The one that the keys play on. */
  table?: Table;
  /** Its own, by the names that a `KeyboardEvent` gives them. */
  keys?: Record<string, () => void>;
}

/** What a kind of room shows away from the race. */
export interface RoomKind {
  /** To one who has no seat. */
  outside(page: Page): Screen;
  inside(page: Page, session: Session, room: RoomView): Screen;
  /** What the room is waiting for, to be read out. */
  meanwhile(session: Session): string;
}

/** Friends, or a tournament. */
export interface RoomScreens {
  screen: RoomKind["inside"];
  /** What the guest can do for the next race to start. */
  buttons(page: Page, session: Session): (Tree | false | null | undefined)[];
  waitsFor(session: Session): string;
}

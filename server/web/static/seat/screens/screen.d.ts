// What a screen is given, and what it returns.

import type { Child, Tree } from "../markup.js";
import type { Board } from "../table/board.js";
import type { Table } from "../table/table.js";
import type { Visit } from "../visit.js";

export type Dialog = () => Child[];

export interface Page {
  visit: Visit;
  table: Table;
  otherBoard: Board;
  /** The player whose board is being watched; 0 is whoever leads. */
  watched: number | null;
  open(dialog: Dialog | null): void;
  draw(): void;
}

export interface Screen {
  /** When it changes, the guest has come to a new screen. */
  name: string;
  title: string;
  content: Tree;
  /** For what must first be on the page, to be measured. */
  afterwards?: () => void;
}

// What the screens of any page are given, and what they return.

import type { Child, Tree } from "./markup.js";

export type Dialog = () => Child[];

export interface AnyPage {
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

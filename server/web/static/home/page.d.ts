// What the home's screens are given.

import type { AnyPage, Screen } from "../common/ui/page.js";
import type { HomeVisit } from "./home_visit.js";

/** A screen that is one step in from the home. */
export interface Inner {
  screen(): Screen;
  /** To be called often. */
  tend?(): void;
  /** It has been left. */
  close?(): void;
}

export interface HomePage extends AnyPage {
  visit: HomeVisit;
  /** None leads back to the home. */
  goTo(inner: Inner | null): void;
}

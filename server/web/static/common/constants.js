// Written from the server's own source by `python -m tests.page_types`. Do not edit.

export const VERSION = 1;
export const SUBPROTOCOL = "eightoff.json";
export const MOST_CELLS = 8;
/** @type {import("./protocol.js").Rules} */
export const STANDARD_RULES = { cells: 8, empty: "kings", build: "suit" };
export const LONGEST_LINE = 200;
export const LONGEST_CHAT = 300;
export const LONGEST_CLUB_NAME = 60;
export const LONGEST_HOSTING_KEY = 128;

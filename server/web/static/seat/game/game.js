// A game in progress: a position with its history, and the actions that change it.

import { parsePlay, UP } from "./cards.js";
import { parseBoard, play } from "./rules.js";

/** @import { Position } from "./rules.js" */
/** @import { GameView } from "../../common/protocol.js" */

/** @typedef {object} Game Never changed: `act` makes a new one.
 * @property {{position: Position, moves: number}[]} steps The opening, and then after each play.
 * @property {number} depth The steps past this one were undone, and can be redone. */

export const COMMANDS = ["undo", "redo", "restart"];

export const current = (/** @type {Game} */ game) => game.steps[game.depth];
export const canUndo = (/** @type {Game} */ game) => game.depth > 0;
export const canRedo = (/** @type {Game} */ game) => game.depth < game.steps.length - 1;

/** Null if it cannot be taken. @param {Game} game @param {string} action @returns {Game | null} */
export function act(game, action) {
  const { steps, depth } = game;
  if (action === "redo") return canRedo(game) ? { steps, depth: depth + 1 } : null;
  if (COMMANDS.includes(action)) {
    return canUndo(game) ? { steps, depth: action === "undo" ? depth - 1 : 0 } : null;
  }
  const moves = parsePlay(action);
  const position =
    moves.slice(1).every(({ to }) => to === UP) && play(current(game).position, ...moves);
  if (!position) return null;
  const step = { position, moves: current(game).moves + moves.length };
  return { steps: [...steps.slice(0, depth + 1), step], depth: depth + 1 };
}

/** @param {GameView} view @returns {Game} */
export function replay({ rules, board, plays, undone }) {
  const opening = { steps: [{ position: parseBoard(board, rules), moves: 0 }], depth: 0 };
  const { steps, depth } = plays.reduce((game, action) => act(game, action) ?? game, opening);
  return { steps, depth: depth - undone };
}

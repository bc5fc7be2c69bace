// What the seat's rules say of the cases in test_rules.py.

import * as autoplay from "../../server/web/static/seat/game/autoplay.js";
import { formatPlay, PACK, PLACE_NAMES } from "../../server/web/static/seat/game/cards.js";
import { act, canRedo, canUndo, current, replay } from "../../server/web/static/seat/game/game.js";
import * as rules from "../../server/web/static/seat/game/rules.js";

const EVERY_MOVE = PACK.flatMap((card) => [...PLACE_NAMES.keys()].map((to) => ({ card, to })));

const layout = ({ piles, foundations }) => [piles, foundations];

export function describeGame(game) {
  const { position, moves } = current(game);
  return { layout: layout(position), moves, can_undo: canUndo(game), can_redo: canRedo(game) };
}

export function judge(boards, variant) {
  return boards.map((board) => {
    const position = rules.parseBoard(board, variant);
    const legal = EVERY_MOVE.filter((move) => rules.play(position, move));
    const after = legal.map((move) => [formatPlay([move]), layout(rules.play(position, move))]);
    return {
      after: Object.fromEntries(after),
      listed: formatPlay(PACK.flatMap((card) => rules.movesOf(position, card))),
      automatic: legal.map((move) => formatPlay(autoplay.withAutomaticPlay(position, move))),
      obvious: formatPlay(PACK.flatMap((card) => autoplay.obviousMove(position, card) ?? [])),
      sweep: formatPlay(autoplay.sweep(position)),
      run_limit: rules.runLimit(position),
      stuck: autoplay.isStuck(position),
      can_finish: autoplay.canFinish(position),
      won: rules.isWon(position),
    };
  });
}

export function follow(view, actions) {
  let game = replay(view);
  return actions.map((action) => {
    const after = act(game, action);
    game = after ?? game;
    return { taken: after !== null, ...describeGame(game) };
  });
}

"""A game in the terms that `rules.js` describes it in."""


def layout(position):
    piles = [*position.columns, *([card] if card else [] for card in position.cells)]
    return [[list(map(int, pile)) for pile in piles], list(position.foundations)]


def describe_game(game):
    return {
        "layout": layout(game.position),
        "moves": game.moves,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
    }

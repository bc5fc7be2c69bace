"""How much a server puts up with. Every default is well above real play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    message_bytes: int = 4096
    name_length: int = 40
    chat_length: int = 300
    actions_per_game: int = 5000
    players_per_room: int = 256
    rooms: int = 2000
    hello_seconds: int = 10
    away_seconds: int = 900

"""Every reason for which a server says no: a stable code, and a sentence that says what to do."""

from eightoff.shared.errors import EightOffError

SENTENCES = {
    # Joining
    "client_too_old": "Your eightoff is too old for this room. Open the link in a browser instead.",
    "server_too_old": "Your eightoff is too new for this room. Open the link in a browser instead.",
    "no_such_room": "There is no room {code} on this server. Check the code with the host.",
    "name_taken": "Someone in this room is already called {name}. Choose another name.",
    "bad_name": "Choose a name of 1 to {limit} characters.",
    "room_full": "This room is full, with {limit} players. Ask the host to make space.",
    "server_full": "This server is full, or has too many rooms from your network. Try later.",
    "unavailable": "The server cannot read its data just now. Try again in a moment.",
    "seat_gone": "Your seat has been given up. Join again to play the next race.",
    "too_many_connections": "This server has too many connections. Try again in a while.",
    "too_many_wrong_codes": "Too many wrong codes have come from your network. Wait a minute.",
    "not_the_owner": "This is someone's own computer. Ask them for a link to their room.",
    "hosting_key_needed": "Hosting on this server needs a key. Ask its owner for it.",
    "wrong_hosting_key": "That is not this server's hosting key. Check it with its owner.",
    "too_much_stored": "The host's network has used up its space on this server. Tell the owner.",
    "no_space": "This server has no space to store more. Tell its owner.",
    # Being sent away
    "server_stopping": "The server has stopped. You can play on, and return when it is back.",
    "cannot_save": "The server cannot save to its disk, and has stopped. Tell the host.",
    "too_fast": "Your client is sending too fast. It may come back in a moment.",
    "message_too_big": "A message can be at most {limit} bytes.",
    "removed": "The host removed you from the room.",
    "replaced": "Your seat is now in use in another window. Carry on there.",
    "room_closed": "The room has closed. Host a new one, or ask for a new link.",
    "put_away": "The tournament lay idle, and has been put away. Join again to carry it on.",
    "bad_message": "The server could not read a message: {problem}",
    # In the room
    "not_host": "Only the host can do that.",
    "race_running": "Wait until this race is over.",
    "no_such_player": "That player is no longer in the room.",
    "bad_url": "“{url}” is not a web address. It should look like https://cards.example.",
    "bad_chat": "A message can have 1 to {limit} characters.",
    "room_damaged": "This room was damaged on the server's disk. Check its names and results.",
    "too_long": "“{text}” is too long. It can have at most {limit} characters.",
    "no_deal_found": "No winnable deal was found for these rules. Try again, or change them.",
    "grade_needs_cells": "Such deals need {cells} cells. Choose easier deals, or more cells.",
    "handicap_not_winnable": "No win was found for this deal with {cells} cells. Choose another.",
    "delay_too_long": "A later start must be shorter than the time limit.",
    "time_limit_too_short": "Nobody can play in less than {seconds} seconds. Allow more time.",
    "nobody_races": "Everyone here only watches. Race yourself, or add a bot.",
    # Watching
    "still_racing": "You can watch the others once your own race is over.",
    "boards_closed": "The host has hidden the cards from those who are not in the race.",
    "no_such_race": "The server does not have that race.",
    # Asking for a lesson
    "no_lesson": "There is a lesson only on your own last race.",
    "lesson_too_soon": "Your lesson comes when the race is over for everyone.",
    "lesson_withheld": "These cards are being raced again, so the lesson on them is closed.",
    "lesson_failed": "The server could not work out your lesson. Try again in a moment.",
    # Asking for a warm-up
    "warm_up_too_soon": "That is many deals in a short time. Try again in a moment.",
    "no_warm_up": "No deal was found to warm up on. Try again in a moment.",
    # In a tournament
    "not_an_entrant": "{name} is not on the list. Check the spelling, or ask the organiser.",
    "name_checked_in": "{name} has checked in on another computer. Ask the organiser to move you.",
    "name_like_listed": "Are you {name}? Then spell it so. If not, add to your own name.",
    "not_let_in": "Wait until the organiser has let you in.",
    "wrong_key": "That is not the organiser's key. Use the one that the server printed last.",
    "seat_freed": "The organiser has freed your seat. Join again under the same name.",
    "too_few_players": "A round needs two players in the tournament, and one of them here.",
    "tournament_over": "The tournament is over.",
    "already_begun": "That cannot be changed once the tournament has begun.",
    "draw_not_known": "Wait until this round is decided. Then you can see the new draw first.",
    "no_deadline": "No time is running out, so there is none to add to.",
    "no_such_result": "There is no such result to correct.",
    "touches_played_rounds": "That affects later races. Races that will no longer count: {count}.",
    # In a club
    "no_such_member": "There is no such member.",
    "no_such_evening": "The club has no such tournament.",
    "evening_damaged": "That tournament's record is damaged. Restore a backup to open it.",
    "evening_rebuilt": "The tournament of {date} was damaged, and is mended. Check its season.",
    "evening_lost": "A tournament was damaged, and is left out. Restore a backup to have it back.",
    "no_such_season": "The club has no season “{name}”.",
    "name_in_use": "The club already has {name}. Choose another name, or merge the two.",
    "season_in_use": "The club already has a season “{name}”.",
    "club_full": "A club can have at most {limit} members.",
    "played_together": "Both raced on {date}. If they are one, merge them in that tournament.",
    "no_such_club": "This link is wrong, or has been replaced. Ask the organiser for the new one.",
    "not_the_organiser": "That is not the organiser's link, or it has been replaced.",
    "only_from_the_club": "This race is a club's own. If you are a member, open the club's link.",
    "club_restored": "The club has been restored from a backup.",
    "bad_backup": "That file is not a backup of a club, or it is damaged.",
    "backup_too_large": "That is too large: the limit is {megabytes} MB. Ask the server's owner.",
    "backup_too_new": "That backup is from a newer Eight Off than this server has.",
    "backups_busy": "This server is busy with backups, or has had too many. Try again later.",
    "several_clubs": "That backup has several clubs. Save a backup of just the one.",
    "club_is_here": "That club is on this server already. Open it by its organiser's link.",
    "club_deleted": "The club has been deleted.",
    "too_many_clubs": "This server has too many clubs, or too many from your network.",
    "too_many_joined": "Too many have joined clubs from your network today. Try tomorrow.",
    "bad_time_zone": "“{name}” is not a time zone. It should look like Europe/Copenhagen.",
    "say_who_first": "Type your name first.",
    "played_today": "Played today, on another device. Not by you? The organiser can strike it out.",
    # In a race
    "not_started": "The race has not started yet.",
    "not_racing": "You are not in this race. You will play in the next one.",
    "race_over": "Your race is over.",
    "out_for_good": "You cannot play on once you have seen the others' cards, or are out.",
    "illegal_move": "That move is not allowed: {problem}",
    "undo_not_allowed": "The host has turned undo off for this race.",
    "move_damaged": "A move of yours was damaged on the server's disk. Check your cards.",
    "too_many_moves": "A game can have at most {limit} actions. Give up to end this one.",
}


class RefusedError(EightOffError):
    """A server's no, by its code in `SENTENCES`."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(SENTENCES[code], **values)
        self.code = code
        self.texts = {name: str(value) for name, value in values.items()}

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from a worker process."""
        return type(self), (self.code,), vars(self)


def code_of(error: EightOffError | None) -> str:
    """Nothing, unless it is a server's refusal."""
    return error.code if isinstance(error, RefusedError) else ""

"""A tournament in words."""

from collections.abc import Sequence

from eightoff.client.ui.words.language import explain, ordinal, tr
from eightoff.shared.club.ratings import Rating
from eightoff.shared.text import listed
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Correction, Round, Tournament


def round_name(tournament: Tournament, shown: Round) -> str:
    turn = tr("heat {number} of {count}", number=shown.turn, count=shown.turns)
    return _name_of_whole(tournament, shown) + f", {turn}" * bool(shown.turn)


def _name_of_whole(tournament: Tournament, shown: Round) -> str:
    planned = format_of(tournament.plan).rounds_planned(tournament.plan)
    if planned and shown.kind == "round":
        count = max(planned, shown.number)
        return tr("Round {number} of {count}", number=shown.number, count=count)
    names = {"qualifying": tr("Qualifying race"), "final": tr("Final"), "race_off": tr("Race-off")}
    return names.get(shown.kind) or tr("Round {number}", number=shown.number)


def headline(tournament: Tournament) -> str:
    if tournament.next is None:
        winners = [row.name for row in tournament.standings if row.place == 1]
        alone = len(winners) == 1
        return tr("{name} won", name=winners[0]) if alone else tr("The tournament is over.")
    name = round_name(tournament, tournament.next)
    return name if tournament.status == "running" else tr("Next: {round}", round=name)


def start_text(tournament: Tournament) -> str:
    return tr("Start the heat") if tournament.plan.in_turns else tr("Start the round")


def end_text(tournament: Tournament | None) -> str:
    """It ends what was started, under the same name."""
    if tournament is None:
        return tr("End the race")
    return tr("End the heat") if tournament.plan.in_turns else tr("End the round")


def has_a_draw(tournament: Tournament) -> bool:
    """Whether there is more to say of the next round than that everyone races."""
    plan, coming = tournament.plan, tournament.next
    return bool(coming and (format_of(plan).eliminates or plan.in_turns or coming.kind != "round"))


def own_prospects(tournament: Tournament, player: int | None) -> list[str]:
    """The player's heat and standing."""
    row = next((row for row in tournament.standings if row.player == player), None)
    if row is None:
        return [tr("You are not entered")]
    facts, coming = [explain(row.remark)], tournament.next
    if coming:
        heats = [[result.player for result in heat] for heat in coming.heats]
        mine = next((number for number, heat in enumerate(heats, start=1) if player in heat), None)
        later = next((turn.turn for turn in tournament.later if player in turn.players), None)
        if mine and len(heats) > 1:
            facts.append(tr("You are in heat {number}", number=mine))
        elif mine and coming.turn:
            facts.append(tr("It is your turn"))
        elif later:
            facts.append(tr("You are in heat {number}", number=later))
        elif mine is None and coming.turn > 1 and row.state == "in":
            facts.append(tr("You are done for this round"))
        elif mine is None and row.state == "in":
            facts.append(
                tr("You have a bye") if player in coming.byes else tr("You sit this one out")
            )
    if row.place:
        facts.append(tr("Your standing: {place}", place=ordinal(row.place)))
    if row.class_place:
        facts.append(tr("{place} in {name}", place=ordinal(row.class_place), name=row.class_name))
    return list(filter(None, facts))


def some_of(names: Sequence[str], most: int) -> str:
    return listed(names[:most]) + f" +{len(names) - most}" * (len(names) > most)


def rating_text(rating: Rating | None) -> str:
    """A question mark says that it is provisional."""
    return f"{rating.value}{'?' * rating.provisional}" if rating else ""


def describe(correction: Correction, names: dict[int, str]) -> str:
    name, place = names.get(correction.player, correction.name), correction.place
    said = {"name": name, "place": ordinal(place), "round": correction.round}
    if correction.into and correction.kind == "rename":
        other = names.get(correction.into, "")
        return tr("{name} and {other} swapped names", name=name, other=other)
    if correction.into:
        return tr("Two entries were merged as {name}", name=names.get(correction.into, ""))
    if correction.kind == "place" and not place:
        return tr("{name} is a no-show in round {round}", name=name, round=correction.round)
    return {
        "add": tr("{name} was added on the way", name=correction.name),
        "withdraw": tr("{name} withdrew", name=name),
        "disqualify": tr("{name} was disqualified", name=name),
        "rename": tr("A player was renamed {name}", name=correction.name),
        "void": tr("Round {round} was voided", round=correction.round),
        "place": tr("{name} came {place} in round {round}", **said),
        "finish": tr("The tournament was ended early"),
    }[correction.kind]

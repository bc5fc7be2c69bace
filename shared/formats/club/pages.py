"""A season and a member as HTML, for the club's pages and for print."""

from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from eightoff.shared.club.ledger import Evening
from eightoff.shared.club.ratings import NEWCOMER, PROVISIONAL_RACES
from eightoff.shared.club.seasons import SCORING
from eightoff.shared.formats.club import chart
from eightoff.shared.formats.club.columns import POINT_DECIMALS, pick, season_columns
from eightoff.shared.formats.club.results import ClubResults, Season, SeasonRow
from eightoff.shared.formats.templating import templates_in
from eightoff.shared.i18n.language import LANGUAGES, Language, language
from eightoff.shared.tournament.formats.format import Column, Role

if TYPE_CHECKING:
    import jinja2

_FOLDER = files("eightoff.shared.formats.club") / "templates"


class Links(NamedTuple):
    """How a page leads to the others."""

    root: str  # the way from it to the club's first page
    code: str  # of its language, which they keep

    def to(self, path: str = "") -> str:
        return f"{self.root}{path}?lang={self.code}"


def season_body(results: ClubResults, name: str, date: str, links: Links) -> str:
    ledger, season = results.ledger, results.season(name)
    seasons = [(ledger.season_numbers[other], other) for other in ledger.seasons]
    return _render("season.html", links.code, date, links, season=season, seasons=seasons)


def member_body(results: ClubResults, member: int, date: str, links: Links) -> str:
    history = results.ratings_through_time(member)
    values = [rating.value for _, rating in history]
    return _render(
        "member.html",
        links.code,
        date,
        links,
        member=results.members[member],
        seasons=results.seasons_of(member),
        history=history,
        after=results.ratings.after.get(member, {}),
        plot=chart.chart_of(values) if values else None,
    )


def notice_body(heading: str, said: str, code: str, links: Links | None = None) -> str:
    return _render("notice.html", code, "", links, heading=heading, said=said)


def printable(season: Season, date: str, code: str = "en") -> bytes:
    """A whole document, which needs no other file."""
    return _render("printable.html", code, date, None, season=season, seasons=[]).encode()


def paper_css() -> bytes:
    return _FOLDER.joinpath("paper.css").read_bytes()


def _drawn(
    words: Language, rows: list[SeasonRow], roles: Sequence[Role], evenings: Sequence[Evening]
) -> list[tuple[Column, list[str]]]:
    """The columns of one of a season's tables, each with what its cells say."""
    columns = pick(season_columns(rows, words, evenings=evenings), *roles)
    return [(one, [one.text(at, words) for at in range(len(rows))]) for one in columns]


def _render(template: str, code: str, date: str, links: Links | None, **values: object) -> str:
    return _templates(code).get_template(template).render(values, date=date, links=links)


@cache
def _templates(code: str) -> "jinja2.Environment":
    words = language(code)
    environment = templates_in(_FOLDER, words)
    environment.filters["points"] = lambda points: words.decimal(f"{points:.{POINT_DECIMALS}f}")
    environment.filters["day"] = words.evening_date
    environment.globals.update(
        languages=[*map(language, LANGUAGES)],
        chart=chart,
        drawn=partial(_drawn, words),
        SCORING=SCORING,
        NEWCOMER=NEWCOMER,
        PROVISIONAL_RACES=PROVISIONAL_RACES,
    )
    return environment

"""A club's links and settings: passing it on, renaming it, and parting with it."""

from functools import partial

from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.links import LinkPage, open_in_browser
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, Prompt
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import club_name
from eightoff.shared.protocol.club_messages import DeleteClub, RenewLink, SetClub
from eightoff.shared.protocol.home_messages import LONGEST_CLUB_NAME


def invite(shell: Shell, connection: ClubConnection) -> None:
    about = tr(
        "This link is the club's home, on any phone or computer. Whoever has it sees the names "
        "and can join, so give it only to the members."
    )
    page = LinkPage(
        shell,
        tr("The club's link"),
        about,
        lambda: connection.url + connection.home.link,
        connection.warning,
    )
    if connection.organiser:
        page.renewal = _renewal(shell, connection.organiser, RenewLink())
    connection.note(daily=True)
    page.open()


def members_options(shell: Shell, connection: ClubConnection) -> list[Option]:
    options: list[Option] = []
    if connection.you.own_link:
        about = tr(
            "A phone or a computer that opens this link is known as you. Give it to nobody else."
        )
        heading = tr("Your own link")
        page = LinkPage(
            shell,
            heading,
            about,
            lambda: connection.url + connection.you.own_link,
            connection.warning,
        )
        options.append(Option("own link", heading, "people", page.open))
    if connection.home.season_link and not connection.organiser:
        show = partial(open_in_browser, shell, connection.url + connection.home.season_link)
        options.append(Option("season", tr("Show the season's table"), "chart", show))
    return options


def organisers_options(
    shell: Shell, connection: ClubConnection, organiser: OrganiserConnection
) -> list[Option]:
    view, heading = organiser.view, tr("The organiser's link")
    about = tr(
        "Whoever opens this link can change and delete the club. Keep a copy of it, and give it "
        "only to those who run the club with you."
    )
    page = LinkPage(
        shell,
        heading,
        about,
        lambda: connection.url + organiser.view.organiser_link,
        connection.warning,
    )
    page.renewal = _renewal(shell, organiser, RenewLink(organiser=True))
    rename = Prompt(
        shell,
        tr("Rename the club"),
        view.name,
        LONGEST_CLUB_NAME,
        lambda to: organiser.ask(SetClub(to)),
    )
    zone = Prompt(
        shell,
        tr("The time zone in which the club's day ends"),
        view.time_zone,
        64,
        lambda to: organiser.ask(SetClub(time_zone=to.strip())),
    )
    return [
        Option("organiser link", heading, "lock", page.open),
        Option("rename", tr("Rename the club"), "keys", rename.open),
        Option("time zone", tr("Time zone"), "calendar", zone.open),
    ]


def delete_option(shell: Shell, organiser: OrganiserConnection) -> Option:
    text = tr(
        "Its members, races, tournaments and tables are gone for good, for everyone. Only a "
        "backup can bring them back."
    )
    heading = tr("Delete {name}?", name=club_name(organiser.view.name))
    ask = Confirm(
        shell, heading, text, tr("Delete"), partial(organiser.ask, DeleteClub()), destructive=True
    )
    return Option("delete", tr("Delete the club"), "close", ask.open)


def forget_option(shell: Shell, go: Navigation, connection: ClubConnection) -> Option:
    def forget() -> None:
        connection.profile.clubs.forget(connection.club)
        go.menu()

    text = tr(
        "It goes from your menu. Your results stay in the club, and its link brings you back."
    )
    if connection.club.organiser_key:
        text += " " + tr("To run it again you need the organiser's link, so keep a copy of that.")
    heading = tr("Forget this club")
    return Option(
        "forget",
        heading,
        "close",
        Confirm(shell, heading, text, tr("Forget"), forget, destructive=True).open,
    )


def _renewal(shell: Shell, organiser: OrganiserConnection, order: RenewLink) -> Option:
    heading = tr("Replace the link")
    text = tr("The old link stops working, for everyone who has it.")
    ask = Confirm(shell, heading, text, heading, partial(organiser.ask, order), destructive=True)
    return Option("renew", heading, "lock", ask.open)

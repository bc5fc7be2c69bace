"""Running a club from a phone."""

from eightoff.shared.protocol.refusals import SENTENCES
from tests.e2e.processes import wait_for
from tests.e2e.seat.clubs.family import NAME, back_home, member, shown_link, start_club
from tests.qr_codes import scanned


def replace_link(organiser, which):
    organiser.press(which)
    old = shown_link(organiser)
    organiser.press("Replace the link", "Replace")
    new = wait_for(lambda: (link := shown_link(organiser)) != old and link, "a new link")
    organiser.shows("This is the new link. The old one no longer works.")
    organiser.press("Close")
    return old, new


def test_the_members_are_renamed_given_their_links_and_removed(evening):
    ann = start_club(evening)
    bo, cy = (member(evening, ann.url, name) for name in ("Bo", "Cy"))
    assert bo.page.get_by_role("button", name="Run the club").count() == 0
    ann.press("Run the club", "Change Bo")
    ann.type_name("cy")
    ann.shows(SENTENCES["name_in_use"], name="Cy")
    ann.type_name("Bo Holm")
    bo.shows("Yet to play: {names}", names="Bo Holm, Cy")
    ann.press("Change Bo Holm")
    old, new = replace_link(ann, "Own link")
    evening.phone(old).shows(SENTENCES["no_such_club"])
    evening.phone(new).page.get_by_role("button", name="Bo Holm: your page").wait_for()
    ann.press("Change Cy", "Remove from the club", "Remove")
    cy.waits_for("#name")
    ann.press("Name and time zone")
    ann.type_name("Holm & Co")
    bo.page.get_by_role("heading", name="Holm & Co").wait_for()


def test_two_members_are_merged_and_parted_again(evening):
    ann = start_club(evening)
    bo, _ = (member(evening, ann.url, name) for name in ("Bo", "Cy"))
    ann.press("Run the club", "Change Cy")
    ann.type_name("Bo")
    ann.press("Merge with Bo", "Merge")
    bo.page.get_by_text("Yet to play: Bo", exact=True).wait_for()
    ann.press("Change Bo", "Undo the merge with Cy")
    bo.shows("Yet to play: {names}", names="Bo, Cy")


def test_an_attempt_is_struck_out_and_its_phone_is_asked_who_it_is(evening):
    ann = start_club(evening)
    other = member(evening, ann.url, "Bo")
    other.press("Play today's race")
    other.page.wait_for_url("**/play")
    ann.press("Run the club", "Change Bo")
    ann.page.get_by_role("button", name="Strike out the attempt of").click()
    ann.press("Strike it out")
    other.shows("This race is no longer open. The club's page has the results.")
    other.press("Back to the club")
    other.waits_for("#name")


def test_the_links_are_kept_and_replaced_and_the_club_is_deleted(evening, tmp_path):
    ann = start_club(evening)
    ann.evaluate("() => document.querySelector('.qr').decode()")
    ann.page.locator(".qr").screenshot(path=tmp_path / "invite.png")
    assert scanned(tmp_path / "invite.png") == ann.url
    ann.press("The organiser's link")
    laptop = evening.phone(shown_link(ann))
    ann.press("I have kept it")
    laptop.shows("Run the club")
    assert laptop.url == ann.url
    bo = member(evening, ann.url, "Bo")
    laptop.page.goto(evening.front_page())

    ann.press("Run the club")
    _, link = replace_link(ann, "The club's link")
    bo.shows(SENTENCES["no_such_club"])
    laptop.page.get_by_role("link", name=NAME).click()  # by the old link, and then by its own key
    laptop.shows("Run the club")
    assert laptop.url == link
    replace_link(ann, "The organiser's link")
    laptop.waits_for("main.joining #name")
    back_home(ann)
    assert ann.url == link

    ann.press("Run the club", "Delete the club", "Delete")
    for phone in (ann, laptop):
        phone.shows(SENTENCES["club_deleted"])
    ann.page.get_by_role("link", name="To the front page").click()
    ann.shows("Start a club")
    assert ann.page.get_by_role("link").count() == 0


def test_a_server_with_a_key_and_a_node_leads_to_the_club(evening, tmp_path):
    (tmp_path / "key").write_text("otte-kabale\n")
    evening.server = evening.processes.server("--hosting-key-file", tmp_path / "key", "--node", "K")
    ann = evening.phone(evening.front_page())
    ann.press("Start a club", "Start the club")
    ann.shows("Give the club a name first.")
    ann.page.fill("#key", "otte kabale")
    ann.type_name(NAME)
    ann.shows("Send this link to the members")
    assert ann.url.startswith(evening.front_page() + "k/club/")
    ann.shows(ann.url)
    ann.evaluate("() => document.querySelector('.qr').decode()")
    ann.page.locator(".qr").screenshot(path=tmp_path / "invite.png")
    assert scanned(tmp_path / "invite.png") == ann.url
    bo = member(evening, ann.url, "Bo")
    bo.press("Play today's race")
    bo.at_the_table()

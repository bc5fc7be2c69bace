"""Lists as organisers have them: the names that each gives, and what is said of the rest."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.columns import WhichColumnError
from tests.entrant_lists import reading
from tests.shared.formats.workbooks import workbook

NAMES = ["Søren Bæk", "Åse Møller", "Chidi Okafor", "Mary Jones"]

SECTIONS = [
    "Hold A\n{}\n{}\nHold B\n{}\n{}",
    "Pulje 1\n\n{}\n{}\n\nPulje 2\n\n{}\n{}",
    "Juniors\n{}\n{}\nSeniors (over 60)\n{}\n{}",
    "Odense:\n1. {}\n2. {}\nVejle og omegn:\n1. {}\n2. {}",
    "Odense\n- {}\n- {}\n\nVejle Kortklub\n- {}\n- {}",
    "Odense\n{}\n{}\n\nVejle\n{}\n{}",
    "NORTH SIDE\n{}\n{}\n\nSOUTH SIDE\n{}\n{}",
    "--- Nord ---\n{}\n{}\n--- Syd ---\n{}\n{}",
    "**Nord**\n{}\n{}\n**Syd**\n{}\n{}",
    "[Nord]\n{}\n{}\n\n[Syd]\n{}\n{}",
    "## Nord\n* {}\n* {}\n## Syd\n* {}\n* {}",
    "Navn;Klub\nHold A;\n{};Vest\n{};Øst\nHold B;\n{};Vest\n{};Øst",
    "Nr;Navn;Klub\nNord;;\n1;{};Vest\n2;{};Øst\nSyd;;\n3;{};Vest\n4;{};Øst",
    "Hold A:\nNavn\n{}\n{}\n\nHold B:\nNavn\n{}\n{}",
    "Hold A: {}, {}\nHold B: {} og {}",
    "1. division\n{}\n{}\n\n2. division\n{}\n{}",
    "Hold A (2 spillere)\n{}\n{}\nI alt 2\nHold B - kl. 19\n{}\n{}\nI alt 2",
    "Afbud:\nIb Holm\n\nTilmeldte:\n{}\n{}\n{}\n{}",
]
ABSENCES = [
    "Navn;Deltager\n{};Ja\nIb Holm;Nej\n{};ja\n{};Måske\n{};",
    "Navn;Kommer du?;Spiser du med?\n{};Ja;Nej\nIb Holm;Nej, desværre;Nej\n{};Ja;Ja\n{};;\n{};;",
    "Name,Attending,Paid\n{},TRUE,No\nIb Holm,FALSE,No\n{},TRUE,Yes\n{},TRUE,No\n{},TRUE,No",
    "Name\tAttendance\tResponse\n{}\tMeeting Organizer\tNone\nIb\tRequired Attendee\tDeclined\n"
    "{}\tRequired Attendee\tAccepted\n{}\tOptional Attendee\tTentative\n{}\t\tNone",
    'Timestamp,Your name,Will you attend?\n1/2/2026 9:00,{},"Yes, I\'ll be there"\n'
    '1/2/2026 9:01,Ib Holm,"Sorry, can\'t make it"\n,{},Yes\n,{},Yes\n,{},Yes',
    "Name,Status\n{},Going\nIb Holm,Not Going\n{},Going\nGry Lund,Can't Go\n{},Going\n{},Going",
    "Navn;Afbud\n{};\nIb Holm;x\n{};nej\n{};\n{};",
    "Navn;Bemærkning\n{};Kan ikke komme før kl. 19\nIb Holm;Afbud\n{};\n{};Vegetar\n{};",
    "Navn;Bemærkning\n{};\nIb Holm;Har meldt afbud pga. sygdom\n{};\n{};Afbud til spisning\n{};",
    "Name,Cancellation policy accepted,Join the mailing list?\n{},Yes,No\n{},Yes,No\n{},Yes,\n{},,",
    "Navn;Kommer du med tog?;Deltager du i turneringen?\n{};Nej;Ja\nIb;Ja;Nej\n{};;\n{};;\n{};;",
    "Name,Dinner\n{},Declined\n{},Not attending\n{},Yes\n{},No",
    "{},Accepted\nIb Holm,Declined\n{},Accepted\n{},Accepted\n{},Accepted",
    "{}\nIb Holm (afbud)\n{}\nGry Lund - cancelled\n{}\nPer kommer ikke\n~~Al Dam~~\n{}",
    "1. {}\n2. Ib Holm, har meldt afbud\n3. {}\n4. {}\n5. Gry Lund: can't make it\n6. {}",
    "{}\n{}\n{}\n{}\n\nAfbud:\nIb Holm\nGry Lund\n\nVenteliste\nPer Dam",
    "{}\n{}\nIb Holm\n{}\n{}\n\nAfbud: Ib Holm og Gry Lund",
    "{}\n{}\n{}\n{}\n\nThese people have cancelled:\nIb Holm",
    "{}\n{}\n{}\n{}\nAFBUD Ib Holm",
    "Navn;Deltager\n{};ja\nIb Holm;ja\n{};ja\n{};ja\n{};ja\nIb Holm;nej",
    "Navn;Deltager\n{0};nej\n{0};ja\n{1};ja\n{2};ja\n{3};ja",
]
HEADERS = [
    *(f"{word}\n{{}}\n{{}}\n{{}}\n{{}}" for word in ("Deltager", "Player", "Fulde navn")),
    "Tidsmerke,Fullt navn,E-post\n1,{},\n2,{},\n3,{},\n4,{},",
    "Zeitstempel;Vor- und Nachname;Verein\n1;{};A\n2;{};B\n3;{};C\n4;{};D",
]
SPLIT_NAMES = [
    f"{header}\nSøren;Bæk\nÅse;Møller\nChidi;Okafor\nMary;Jones"
    for header in (
        "Navn;",
        "Förnamn;Efternamn",
        "Fornavn;Etternavn",
        "Vorname;Nachname",
        "Vorname;Name",
    )
] + [
    "Name;Vorname;Ort\nBæk;Søren;A\nMøller;Åse;B\nOkafor;Chidi;C\nJones;Mary;D",
    "Bæk, Søren\nMøller, Åse\nOkafor, Chidi\nJones, Mary",
    "1. Bæk, Søren\n2. Møller, Åse\n3. Okafor, Chidi\n4. Jones, Mary",
    "Bæk, Søren\nÅse Møller\nOkafor, Chidi\nMary Jones",
    'Name,Club\n"Bæk, Søren",A\n"Møller, Åse",B\n"Okafor, Chidi",A\n"Jones, Mary",B',
    "Efternavn, fornavn\nBæk, Søren\nMøller, Åse\nOkafor, Chidi\nJones, Mary",
    "Fornavn;Efternavn;;Fornavn;Efternavn\nSøren;Bæk;;Chidi;Okafor\nÅse;Møller;;Mary;Jones",
]
SIDE_BY_SIDE = [
    "Nr;Navn;Klub;Nr;Navn;Klub\n1;{0};A;3;{2};B\n2;{1};A;4;{3};B",
    "Player 1,Player 2\n{0},{2}\n{1},{3}",
    "Name,Name\n{0},{3}\n{1},\n{2},",
    "{}, {}, {} og {}",
    "{}; {}; {}; {}",
]
MAILS = [
    "Hej alle\n\nHer er listen til på fredag:\n\n{}\n{}\n{}\n{}\n\nVi ses!\n\nMvh\nKaren Holm\n"
    "Formand\nTlf. 12 34 56 78",
    "From: Karen <k@club.example>\nTo: a@club.example, b@club.example\nSubject: Friday\n\n"
    "Hi Tom,\n\n"
    "These are the people who have signed up so far, in no order.\n\n- {}\n- {}\n- {}\n- {}\n\n"
    "Thanks,\nKaren\n\nSent from my iPhone",
    "Den 3. dec. 2026 kl. 10.12 skrev Karen:\n> {}\n> {}\n>\n> {}\n> {}",
    '{0} <s@club.example>; {1} <a@club.example>; "{2}" <c@x.example>; {3} <m@x.dk>',
    "{} <s@club.example>\n{} (a@club.example)\n{} - c@club.example\n{} m@club.example",
    "Juleturnering 2026\n{}\n{}\n{}\n{}\nAntal: 4\nHusk at tage computer med",
    "Fredag den 4. december\n\n{}\n{}\n{}\n{}\n\n4 deltagere",
]


def said(text, **choices):
    rows = reading(text, **choices).rows
    return [(r.key, r.name, str(why), r.entered) for r in rows if (why := r.left_out or r.doubt)]


@pytest.mark.parametrize(
    "template", [*SECTIONS, *ABSENCES, *HEADERS, *SPLIT_NAMES, *SIDE_BY_SIDE, *MAILS]
)
def test_the_names_and_only_those(template):
    assert reading(template.format(*NAMES)).names == NAMES


@pytest.mark.parametrize("template", [*SECTIONS, *ABSENCES, *HEADERS, *MAILS])
def test_every_row_is_entered_or_remarked_on_and_can_be_put_back(template):
    found = reading(text := template.format(*NAMES))
    rows = enumerate(text.splitlines(), start=1)
    others = {number for number, line in rows if line and not any(name in line for name in NAMES)}
    assert others <= {one.row for one in found.rows if one.left_out}
    for one in (one for one in found.rows if not one.entered):
        assert len(reading(text, keep=[one.key]).names) > len(NAMES), one


def test_the_reasons():
    assert said("Cup\nName,RSVP\nBo,Yes\nIb,No\nCy,Maybe\nbo,Yes\nTotal,4") == [
        ("1", "Cup", "Above the header", False),
        ("2", "Name, RSVP", "The header", False),
        ("4", "Ib", "Not playing: “RSVP No”", False),
        ("5", "Cy", "Playing? The list says “Maybe”", True),
        ("6", "bo", "Merged with row 3", False),
        ("7", "Total, 4", "A total", False),
    ]


def test_one_who_is_put_back_has_their_place_in_the_order():
    assert reading("Bo\nIb (afbud)\nCy", keep=["2"]).names == ["Bo", "Ib", "Cy"]
    assert reading("Player\nBo\nCy", keep=["1"]).names == ["Player", "Bo", "Cy"]


def test_a_doubt_is_entered_and_can_be_dropped():
    text = "Nimet\nBo Berg\nCy Lund"
    assert said(text) == [("1", "Nimet", "Is it one name? It is unlike the rest", True)]
    assert reading(text, drop=["1"]).names == ["Bo Berg", "Cy Lund"]


def test_an_answer_that_is_not_understood_is_asked_about():
    assert said("Navn;Status\nBo;Betalt\nIb;Syg\nCy;Betalt")[1:] == [
        ("3", "Ib", "Playing? The list says “Status Syg”", True)
    ]


def test_a_family_surname_first():
    names = reading("Hansen, Peter\nHansen, Anne\nJensen, Peter\nOlsen, Peter").names
    assert names == ["Peter Hansen", "Anne Hansen", "Peter Jensen", "Peter Olsen"]


def test_coming_late_is_not_staying_away():
    found = reading("Bo (kan ikke komme før kl. 19)\nCy\nDi - can't come before 7")
    assert (len(found.names), [one.row for one in found.rows if one.doubt]) == (3, [1, 3])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Bo\n\nCy\n BO\n", ["Bo", "Cy"]),
        ("Berg, Bo\nBo Berg", ["Bo Berg"]),
        ("Timestamp,Name,Club\n1/2/2026 9:00,Bo,A\n1/3/2026 9:00,Bo,a", ["Bo"]),
        ("Name,Mail,Pizza\nBo,b@x.example,Ham\nBo,B@x.example,Egg", ["Bo"]),
        ("Nr;Navn;Klub\n1;Bo;Vest\n2;Bo;", ["Bo"]),
        ("Navn;Klub\nBo;Vest\nBo;Øst\nBo;Vest", ["Bo (Vest)", "Bo (Øst)"]),
        ("Name,Mail\nBo,b@x.example\nbo,c@x.example", ["Bo", "bo (2)"]),
        ("Name,Mail\nBo,a@x.dk\nBo (2),b@x.dk\nBo,c@x.dk", ["Bo", "Bo (2)", "Bo (3)"]),
        ("Hold A:\nBo\nHold B:\nBo", ["Bo (Hold A)", "Bo (Hold B)"]),
        (f"Name,Mail\n{'B' * 40},a@x.dk\n{'B' * 40},b@x.dk", ["B" * 40, "B" * 36 + " (2)"]),
    ],
)
def test_one_name_twice(text, names):
    found = reading(text)
    assert found.names == names
    assert any(why.startswith(("Merged", "Someone else")) for _, _, why, _ in said(text))


def test_a_namesake_who_declines_takes_nobody_else_out():
    assert reading("Navn;Klub;Status\nBo;Vest;Ja\nBo;Øst;Afbud").names == ["Bo"]


def test_a_merge_can_be_undone():
    assert reading("Bo\nBo", keep=["2"]).names == ["Bo", "Bo (2)"]


def test_surname_first_is_said_and_can_be_kept():
    text = "Name\nvan der Berg, Jan\nMøller Hansen, Åse Marie"
    assert reading(text).names == ["Jan van der Berg", "Åse Marie Møller Hansen"]
    assert said(text)[0][::3] == ("commas", False)
    assert reading(text, keep=["commas"]).names == text.splitlines()[1:]


@pytest.mark.parametrize("text", ["Bo,Odense\nPer,Vejle", "Bo Berg;Vest Klub\nPer Dam;Øst Klub"])
def test_a_town_or_a_club_is_not_taken_for_a_name(text):
    with pytest.raises(WhichColumnError):
        reading(text)


def test_unclear_columns_are_asked_about_and_each_offer_works():
    text = "Chidi;Okafor\nWei;Zhang"
    with pytest.raises(WhichColumnError) as asked:
        reading(text)
    assert {
        choice.column: reading(text, choice.column).names for choice in asked.value.column_choices
    } == {
        "1": ["Chidi", "Wei"],
        "2": ["Okafor", "Zhang"],
        "1+2": ["Chidi Okafor", "Wei Zhang"],
        "2+1": ["Okafor Chidi", "Zhang Wei"],
        "1,2": ["Chidi", "Wei", "Okafor", "Zhang"],
    }


@pytest.mark.parametrize(
    "template",
    ["{0}\t{2}\n{1}\t{3}", "{0}      {2}\n{1}     {3}", "Hold A;Hold B\n{0};{2}\n{1};{3}"],
)
def test_lists_side_by_side_are_a_question_unless_a_header_says_so(template):
    with pytest.raises(WhichColumnError):
        reading(text := template.format(*NAMES))
    assert reading(text, "1,2").names == NAMES


def test_columns_can_be_joined_by_their_headers():
    assert reading("Suku;Etu\nBerg;Bo", "etu + suku").names == ["Bo Berg"]
    with pytest.raises(InputError, match="no names in a column “1\\+9”"):
        reading("Suku;Etu\nBerg;Bo", "1+9")


def test_a_name_that_is_struck_through_and_a_hidden_sheet_are_left_out():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Navn"], ["Al"]], [["Bo"], ["Ib"]])))
    book["Sheet1"].sheet_state = "hidden"
    book["Sheet2"]["A1"].font, book["Sheet2"]["A2"].font = Font(strike=False), Font(strike=True)
    book.save(saved := io.BytesIO())
    assert reading(saved.getvalue()).names == ["Bo"]
    assert said(saved.getvalue()) == [("2", "Ib", "Struck through", False)]


def test_another_sheet_is_named_and_can_be_added():
    data = workbook([["Navn"], ["Bo"]], [["Navn"], ["Cy"], ["bo"]])
    assert said(data)[0] == ("sheet2", "Sheet2", "Another sheet", False)
    assert reading(data, keep=["sheet2"]).names == ["Bo", "Cy"]

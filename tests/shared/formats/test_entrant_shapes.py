"""Chats, polls, forms and ticket shops: each list is found by its shape."""

import pytest

from tests.entrant_lists import reading

FIRST_NAMES = ["Ane", "Bent", "Cille"]
FULL_NAMES = ["Ane Holm", "Bent Lund", "Cille Berg"]

CHATS = [
    "Club Night\nKulturhuset\n1. {}\n2. {}\n3. {}\n4.\n5.\n6.",
    "14. januar kl. 19\nSkriv jer på, max 16, derefter venteliste\n1.{}\n2.{}\n3.{}",
    "1. februar i Kulturhuset\n\n1. {}\n2. {}\n3. {}",
    "2 tables, 8 seats\n1 {}\n2 {}\n3 {}\n20 kr at the door",
    "*Thursday* 🃏\n📍 Library\n🕖 7pm\n\n1️⃣ {}\n2️⃣ {} 👍🏻\n3️⃣ {}\n\nSee you there",
    "1. \u2060{} (paid)\n2. \u2060{} - kommer lidt senere\n2. \u2060{} + 2 gæster",
    "1. {}, paid\n2. {}, not paid\n3. {}",
    "1. {}\n2. Ib ❌\n3. {} ✔️\n4. ~Gry~\n5. {}?",
    "1) {}\n2) {}\n3) {}\n\nReserves\n1) Ib\n2) Gry",
    "1. {}\n2. {}\n3. {}\nVenteliste:\n4. Ib\n5.",
    "1. {}\n2. {}\n3. {}\n\nCan't make it:\n- Ib\n- Gry",
    "Afbud til Karen senest onsdag\n1. {}\n2. {}\n3. {}",
    "Let me know if you can't make it:\n1. {}\n2. {}\n3. {}",
    "Rules:\n1. Bring a laptop\n2. Be on time please\n\nPlayers:\n1. {}\n2. {}\n3. {}",
    "- Bring a laptop\n- Doors open 18:30\n\n1. {}\n2. {}\n3. {}",
    "[14/01/2027, 19:02] Karen: Who is in?\n1. {}\n2. {}\n3. {}",
    "Torsdag\nKulturhuset\n• {}\n• {}\n• {}\nHusk kaffe",
    "Torsdag i Kulturhuset\n✅ {}\n✅ {}\n❌ Ib\n✅ {}",
    "1. {}\n\n2. {}\n\n3. {}",
    "1. {}\n1. {}\n1. {}",
    "12 {}\n5 {}\n31 {}",
    "Klubaften\n01 - {}\n02 - {}\n03 - {}",
    "Friday\n1.\t{}\n2.\t{}\n3.\t{}\nVenteliste\n4.\tIb",
    "Club Night\nThursday 14 January, 7pm\n{}\n{}\n{}",
    "Club Night\n\n{}\n{}\n{}",
    "{}\n\n{}\n\n{}",
    "Hvem kommer på torsdag?\n{}\n{} +1\n{}\nVi ses!",
    "IN:\n{}\n{}\n{}\n\nOUT:\nIb",
    "Yes (3)\n{}\n{}\n{}\nNo (1)\nIb",
    "Afbud\n1. Ib\n\nSpiller i aften\n1. {}\n2. {}\n3. {}",
    "a) {}\nb) {}\nc) {}",
    "Kommer: {}, {} og {}\nAfbud: Ib",
    "{}\n{}\n" + "A line of more than forty characters in the middle\n{}",
    "1. {}\n2. " + "Ib" * 30 + "\n3. {}\n4. {}",
]
TABLES = [
    "Afstemning;;\n;januar 2027;\n;tor. 14;fre. 15\n;19:00 – 21:00;19:00 – 21:00\n"
    "{};OK;\nIb;;\n{};(OK);\n{};OK;OK\nAntal;2:1:1;1:0:3",
    ",Thu 14\n{},OK\nIb,\n{},OK\n{},OK\nCount,3",
    '"","2027-01-14","2027-01-15",\n"","19:00","19:00",\n"{}","Yes","No",\n"Ib","No","No",\n'
    '"{}","Ifneedbe","No",\n"{}","No","Yes",',
    "Name,Email,Thu 14 Jan,Fri 15 Jan\n{},,Yes,No\nIb,,No,No\n{},,If need be,No\n{},,No,Yes",
    "Deltager\t14/1\t21/1\n{}\tx\t\n{}\t\tx\nIb\t\t\n{}\tx\tx\nI alt\t2\t2",
    "Club night\n\n,Thursday,Friday\n{},1,0\n{},1,1\nIb,0,0\n{},0,1\nVotes,2,2",
    ",Thursday,Friday\n{},Gerne,\n{},,OK\n{},,OK",
    "3 participants,Thursday,Friday\n{},✓,\n{},✓,✓\n{},,✓",
    ",Thursday,Friday\n{},Yes,No\n{},Yes,Yes\n{},No,Yes\n,2,2",
    "Tidsstempel,Hvad er dit fulde navn?,Kommer du til klubaften?,Spiser du med?\n"
    '1,{},"Ja, jeg kommer",Nej\n2,Ib,Jeg kan desværre ikke,Nej\n3,{},Ja tak,Ja\n4,{},Ja,',
    "Timestamp,Name (first and last),Can you make it?\n1,{},I'm in\n2,Ib,Not this time\n"
    "3,{},I'm in\n4,{},Can't wait!",
    "Timestamp,What should we call you?,Favourite pizza\n1/2/27 9:00,{},Ham\n"
    "1/2/27 9:01,{},Ham\n1/2/27 9:02,{},Egg",
    "Id,Start time,Email,Name,Your name\n1,9:00,a@x.example,{0},Ane\n2,9:01,b@x.example,{1},{1}\n"
    "3,9:02,c@x.example,{2},cille",
    "Name,Will you join us for dinner?\n{},No\n{},Yes\n{},No",
    "Name,Attending,Do you play online?\n{},Yes,No\nIb,No,Yes\n{},Yes,No\n{},Yes,Yes",
    "Event,Cup\nPlace,Hall\nFee,20\nHost,Karen\nSeats,16\n\nName,Club\n{},A\n{},B\n{},C",
    "Your full name please,Team name\n{},The Aces\n{},Red Kings\n{},Odd Jacks",
    "Navn;Status;Navn;Status\n{};Ja;Ib;Afbud\n{};Ja;{};Ja",
    "Name,Paid 2027,Checked in\n{},No,No\n{},Yes,No\n{},No,No",
    "Event name,Buyer name,Attendee name,Ticket,Status\nCup,Al Dam,{},Player,Valid\n"
    "Cup,Al Dam,{},Player,Not checked in\nCup,Ib,Ib,Player,Cancelled\nCup,Al Dam,{},Player,Valid",
    "Ordrenr.;Billettype;Navn;Ordrestatus;Betaling\n1;Voksen;{};Gennemført;Betalt\n"
    "2;Barn;Ib;Annulleret;\n3;Voksen;{};Gennemført;Ikke betalt\n4;Voksen;{};Gennemført;Betalt",
    "Name,Payment status\n{},Paid\nIb,Refunded\n{},Not paid\n{},Paid",
    "Name,Email\n{},a@x.example\n,nobody@x.example\n{},\n{},c@x.example",
    "Club night\n{},Vest\n{},Vest\n{},Øst",
]


@pytest.mark.parametrize("names", [FIRST_NAMES, FULL_NAMES])
@pytest.mark.parametrize("template", [*CHATS, *TABLES])
def test_the_names_are_found_and_every_other_row_has_a_reason(template, names):
    found = reading(text := template.format(*names))
    assert found.names == names
    written = {n for n, line in enumerate(text.split("\n"), start=1) if line.strip(",;")}
    assert written == {one.row for one in found.rows}
    assert all(one.entered or one.left_out for one in found.rows)


def test_what_is_taken_from_a_name_is_shown():
    rows = reading("1. Ane ✅\n2. Bent\n3. Cille +1").rows
    assert [one.doubt and str(one.doubt) for one in rows] == [
        "Written as “Ane ✅”",
        None,
        "Written as “Cille +1”",
    ]


def test_a_long_name_is_left_out_and_is_cut_if_it_is_put_back():
    text = "Bo\n" + "y" * 41
    assert str(reading(text).rows[1].left_out) == "Longer than 40 characters"
    assert reading(text, keep=["2"]).names == ["Bo", "y" * 40]


@pytest.mark.parametrize("text", ["Ane,Ja\nBent,Nej\nCille,Ja", "Navn;Tilmeldt\nAne;x\nBent;"])
def test_a_no_to_an_unknown_question_and_a_missing_answer_are_to_be_checked(text):
    assert [one.name for one in reading(text).rows if one.entered and one.doubt] == ["Bent"]


def test_whole_names_are_preferred_to_parts_that_some_lack():
    text = "name,first_name,last_name\nAne Holm,Ane,Holm\nBent Lund,,"
    assert reading(text).names == ["Ane Holm", "Bent Lund"]


def test_the_column_of_names_is_no_question():
    assert not any(one.doubt for one in reading("Deltager;Klub\nAne;Vest\nBent;Øst").rows)


def test_a_mark_beside_a_first_name_leaves_the_surname():
    assert reading("First name,Last name\nAne ✅,Holm").names == ["Ane Holm"]


def test_a_sign_up_with_one_name_so_far():
    assert reading("Club Night\nKulturhuset\nTorsdag\n1. Ane\n2.\n3.").names == ["Ane"]

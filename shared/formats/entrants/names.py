"""How people's names are built: which part comes first, and where one name ends."""

import re

from eightoff.shared.text import name_key


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Common ones only. They settle what a column holds, and never whether somebody may enter.
_FIRST_NAMES = _words(
    """
    adam agnes aksel al albert alex alexander alfred ali alice allan alma amalie amanda amy anders
    andrea andreas andrew anette anita anja ann anna anne annette anton arne asger astrid axel
    barbara ben bent bente benjamin betty bill birgit birgitte birthe bjarne bjørn björn bo bob
    bodil brian britta camilla carl carol caroline carsten cecilie charles charlotte chris christian
    christina christine clara claus dan daniel dave david dennis diana dieter ditte dorte dorthe
    ebba edward elias elin elisabeth elizabeth ella ellen else emil emilie emily emma erik esben
    eva eve fatima finn flemming frank frederik fredrik freja george gerda gitte grace grete grethe
    gry gunnar gustav hanna hannah hanne hans harald harry heidi helen helene helge helle henning
    henrik henry holger ib ida inga inge inger ingrid irene isabella ivan jack jacob jakob james
    jan jane janne jennifer jens jeppe jesper jessica jette jim joe johan johanne john jon jonas
    josefine joseph julia julie jytte jørgen jørn jürgen kai kaj karen karin karl kasper kate
    katrine keld kenneth kevin kim kirsten kjeld klaus knud knut kristian kristina kurt lars lasse
    laura lea leif lena lene leo liam linda line lis lisa lisbeth lise liv lone lotte louise lucas
    lucy lukas mads magnus maja malene marc margaret maria marianne marie mark martin mary mathias
    mathilde matthew max merete mette mia michael mike mikkel mogens mohammed mona morten nanna
    niels nikolaj nils nina noah nora ola olaf ole olga oliver olivia oscar otto ove palle patricia
    paul peder per pernille peter petra pia poul preben rasmus rené richard rikke robert ruth sam
    sanne sara sarah sebastian signe sigrid simon sofia sofie solveig sophie steen stefan stephen
    steve stig stine susan susanne sven svend søren thomas tim tina tobias tom torben tove trine
    troels ulla ulrik uwe vibeke victor viggo villy william wolfgang yvonne åge aage åsa åse aase
    """
)
_SURNAMES = _words(
    """
    bach bak baker bauer beck becker berg brown bruun bæk clark dahl dam davies davis evans fischer
    friis frost green hall harris hoffmann holm holst jones juhl juul king kjær koch krogh lee lewis
    lind lund meyer miller moore munk müller møller roberts schmidt schneider schou schultz skov
    smith taylor toft wagner walker weber white williams winther wood wright
    """
)
_SURNAME_ENDING = re.compile(r".{2}(?:sen|son|gaard|gård|berg|ström|strøm|qvist|kvist|mann|ski)$")
PARTICLES = _words("af al bin da das de del della den der di do dos du el la las le los van von y")
_SUFFIXES = _words("jr sr jun sen ii iii iv md phd esq")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’-])*")
_BETWEEN_NAMES = re.compile(r" ?[,;] ?(?:(?:and|og|och|und) )?| (?:and|og|och|und|&) ")


def begins_with_first_name(text: str) -> bool:
    return re.split("[ -]", name_key(text), maxsplit=1)[0] in _FIRST_NAMES


def ends_with_surname(text: str) -> bool:
    last = re.split("[ -]", name_key(text))[-1]
    return last in _SURNAMES or _SURNAME_ENDING.search(last) is not None


def is_like_a_person(text: str) -> bool:
    return begins_with_first_name(text) or ends_with_surname(text)


def turned_round(text: str) -> str | None:
    """“Åse Holm” for “Holm, Åse”, but nothing for “Åse Holm, Odense” or “Bo Berg, Jr.”."""
    surname, _, first = (part.strip() for part in text.partition(","))
    if not (_NAME.fullmatch(surname) and _NAME.fullmatch(first)):
        return None
    if first.replace(".", "").casefold() in _SUFFIXES or len(first.split()) > 3:
        return None
    one_surname = len([word for word in surname.casefold().split() if word not in PARTICLES]) <= 1
    if begins_with_first_name(first):
        fits = one_surname or not begins_with_first_name(surname)
    else:
        remark = first.islower() and not surname.islower()
        fits = one_surname and not begins_with_first_name(surname) and not remark
    return f"{first} {surname}" if fits else None


def names_in(text: str) -> list[str]:
    """The parts of “Ann, Bo and Cy”."""
    return [part for part in _BETWEEN_NAMES.split(text.rstrip(".")) if part]


def are_people(texts: list[str]) -> bool:
    """Whether these are different people, as opposed to clubs, towns or answers."""
    known = sum(map(begins_with_first_name, texts))
    return 2 * known >= len(texts) > 0 and 4 * len(set(texts)) >= 3 * len(texts)

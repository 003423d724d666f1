"""A teacher's class list. What comes before a first `\\f` is the `--column` that was asked for."""

from kaboard.classroom.class_list import Choices, read_class_list
from kaboard.classroom.sheet import BadList
from kaboard.core.people.names import name_from
from kaboard.records.text import decode
from tests.fuzz.common import (
    AWKWARD_TEXT,
    assert_clear,
    assert_harmless,
    encoded,
    with_another_line,
)

_TABLE = "Class 5b\r\n\r\nNo;Surname;First name;Email\r\n1;Núñez;Zoë;z@x\r\n2;O'Hara;Ann;a@x\r\n"
SEEDS = [
    *encoded(
        "Ann Lee\nBob Ray\nann lee\nme\n",
        "1. Lee, Ann\n2) Ray, Bob\n- Cy\n# late\nTotal: 3",
        'sep=|\nName|Class\n"Lee, Ann"|5b\n="Bob"|5b\n',
        "Ann, Bob, Cy",
        "Pupil's name    Age\nAnna Maria de la Cruz y Fernández    9\n山田 太郎    10\n",
        "2,1\fLee\tAnn\t5b\nRay\tBob\t5b\n",
        "Nick\fNick,Username\nann,a1\nbob,b2\n",
    ),
    *(_TABLE.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252", "mac_roman")),
    "Имя;Фамилия\nАнна;Иванова\nБорис;Петров\n".encode("cp1251"),
]
WORDS = encoded(
    *("Name", "First name", "Last", "Username", "Class", "Student", "sep=", "Total: ", "# "),
    *('"', '""', '="', ",", ";", "\t", "|", "  ", "\r\n", "\f", "1. ", "easy", "-2", "'s"),
    *AWKWARD_TEXT,
)


def check(data):
    column, _, file = data.partition(b"\f") if b"\f" in data else (b"", b"", data)
    choices = Choices([word for word in column.decode(errors="replace").split(",") if word])
    try:
        found = read_class_list(file, choices)
    except BadList as error:
        assert_clear(error)
        return
    names = [person.name for person in found.people]
    assert names or found.doubts
    for text in (*names, *found.doubts):
        assert_harmless(text)
    assert all(map(name_from, names))
    resaved = decode(file).text.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-16")
    assert [person.name for person in read_class_list(resaved, choices).people] == names


def mutate(data, rng):
    return with_another_line(data, SEEDS, rng)

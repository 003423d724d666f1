import pytest

from kaboard.classroom.class_list import read_class_list
from kaboard.classroom.sheet import BadList

CLASS = ["Zoë-Müller", "Sam-Lee", "Sam-ONeil", "José-Child"]
CLEAN = "First name,Last name\nZoë,Müller\nSam,Lee\nSam,O'Neil\nJosé,Child\n"
SAME_CLASS = [
    CLEAN,
    *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ", "    ")),
    *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", "\n,\n", ",,\n")),
    "sep=;\n" + CLEAN.replace(",", ";"),
    "Class 7B, autumn\nTeacher: Mr Roe,\n\n" + CLEAN + "Total,4\n",
    CLEAN.replace("Sam,Lee\n", "Sam,Lee\nFirst name,Last name\n"),
    "Nr;Name;Vorname;Klasse\n1;Müller;Zoë;7b\n2;Lee;Sam;7b\n3;O’Neil;Sam;7b\n4;Child;José;7b",
    'Pupil,Parent name\n"Müller, Zoë",Al\n"Lee, Sam",Bo\n"O\'Neil, Sam",Cy\n"Child, José",Di',
    "STUDENT'S NAME\nMüller, Zoë\nLee, Sam\nO'Neil, Sam\nChild, José",
    "Year 7 chess club\n\n1. Zoë Müller\n2. Sam  Lee\n3. Sam O'Neil \n4. José\u00a0Child",
    "7,Zoë Müller,z@x.org,F\n8,Sam Lee,s@x.org,M\n9,Sam O'Neil,o@x.org,M\n10,José Child,j@x.org,M",
    "Zoë Müller, Sam Lee, Sam O'Neil, José Child",
]


def names(text, encoding="utf-8", **choices):
    return read_class_list(text.encode(encoding), **choices).names


@pytest.mark.parametrize("text", SAME_CLASS)
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    assert names(text) == CLASS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_and_however_it_is_encoded(encoding):
    assert names(CLEAN, encoding) == CLASS


@pytest.mark.parametrize("named", [None, "cp850"])
def test_the_mark_that_ends_a_dos_file_is_not_part_of_the_list(named):
    saved = "Zoë\r\nJürgen\r\n".encode("cp850")
    assert read_class_list(saved + b"\x1a", "", named) == read_class_list(saved, "", named)


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1251", ["Иван-Петров", "Мария-Смирнова", "Алексей-Кузнецов", "Ольга-Попова"]),
        ("cp1250", ["Łukasz-Wójcik", "Małgorzata-Dąbrowska", "Paweł-Zieliński"]),
        ("cp932", ["さとう-はなこ", "すずき-たろう", "田中-ゆうき", "高橋-さくら"]),
    ],
)
def test_a_guessed_code_page_is_named(encoding, people):
    found = read_class_list("\n".join(people).replace("-", " ").encode(encoding))
    assert found.names == people
    assert encoding in found.notes[0]


def test_people_with_one_name_are_numbered():
    assert names("Sam\nsam\nSam-2\nEasy\nSam") == ["Sam", "sam-3", "Sam-2", "Easy-2", "Sam-4"]


def test_long_names_are_shortened_and_stay_apart():
    long = "Maria de los Angeles Fernandez\nAlexandrina Featherstonehaugh\nAlexandrina Featherstone"
    assert names(long) == ["Maria-Fernandez", "Alexandrina-Feathers", "Alexandrina-Fea-2"]


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("Lee,Sam\nRoe,Ann", "2,1", ["Sam-Lee", "Ann-Roe"]),
        ("Name,Username\nSam Lee,sl\nAnn Roe,ar", "username", ["sl", "ar"]),
        ("Oppilas,Huoltaja\nAino,Eero\nOnni,Tiina", "Oppilas", ["Aino", "Onni"]),
    ],
)
def test_it_asks_for_the_column_where_two_could_be_meant(text, column, expected):
    with pytest.raises(BadList, match="which column"):
        names(text)
    assert names(text, column=column) == expected


def test_a_row_with_no_name_is_reported():
    found = read_class_list(b"Name,Age\nAnn,9\n,10\n")
    assert found == (["Ann"], ["Line 3 has no name, and was left out: 10"])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no names"),
        (b"Name\n\n", "no names"),
        (b"PK\x03\x04...", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "no text"),
        (b'Name\n"Ann\nBob\nCy\nDi\n', "quotation mark"),
        (b"Ann\n" * 1001, "1,000 people"),
        (b"x" * 1_000_001, "1,000,000 bytes"),
    ],
    ids=range(7),
)
def test_what_is_no_list_is_refused(data, message):
    with pytest.raises(BadList, match=message):
        read_class_list(data)


def test_control_codes_in_a_list_reach_no_terminal():
    (note,) = read_class_list(b"Name,Age\nAnn,9\n,\x1b[2J\n").notes
    assert note.endswith("left out: ?[2J")
    with pytest.raises(BadList, match=r"1 \(Ann\?\), 2 \(Lee Ray\)"):
        read_class_list(b'Ann\x07,"Lee\nRay"\nBob,Fox\n', "3")


def test_a_row_of_stray_cells_and_brackets_hides_no_name():
    text = "Name (full) (legal)\nAnn" + "," * 50_000 + "(" * 50_000 + "\nBob\nCy"
    assert read_class_list(text.encode(), "").names == ["Ann", "Bob", "Cy"]

import io
import zipfile

import pytest

from kaboard.classroom.class_list import Choices, read_class_list
from kaboard.classroom.sheet import BadList

CLASS = ["Zoë-Müller", "Sam-Lee", "Sam-ONeil", "José-Child"]
CLEAN = "First name,Last name\nZoë,Müller\nSam,Lee\nSam,O'Neil\nJosé,Child\n"
PLAIN_LISTS = [
    CLEAN,
    *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ", ", ", "    ")),
    *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", "\n,\n", ",,\n")),
    "sep=;\n" + CLEAN.replace(",", ";"),
    "Class 7B, autumn\nTeacher: Mr Roe,\n\n" + CLEAN,
    CLEAN.replace("Sam,Lee\n", "Sam,Lee\nFirst name,Last name\n"),
    "Nr;Name;Vorname;Klasse\n1;Müller;Zoë;7b\n2;Lee;Sam;7b\n3;O’Neil;Sam;7b\n4;Child;José;7b",
    'Pupil,Parent name\n"Müller, Zoë",Al\n"Lee, Sam",Bo\n"O\'Neil, Sam",Cy\n"Child, José",Di',
    "username,firstname,lastname\nzm1,Zoë,Müller\nsl2,Sam,Lee\nso3,Sam,O'Neil\njc4,José,Child",
]
DOUBTFUL_LISTS = [
    CLEAN + "Total,4\n",
    CLEAN.partition("\n")[2],
    "Teacher,Mr Roe\n\n" + CLEAN.partition("\n")[2],
    "STUDENT'S NAME\nMüller, Zoë\nLee, Sam\nO'Neil, Sam\nChild, José",
    "Müller, Zoë\nLee, Sam\nO'Neil, Sam\nChild, José",
    "Year 7 chess club\n\n1. Zoë Müller\n2. Sam  Lee\n3. Sam O'Neil \n4. José\u00a0Child",
    "7,Zoë Müller,z@x.org,F\n8,Sam Lee,s@x.org,M\n9,Sam O'Neil,o@x.org,M\n10,José Child,j@x.org,M",
    "Nro;Oppilas\n1;Zoë Müller\n2;Sam Lee\n3;Sam O'Neil\n4;José Child",
    "Zoë Müller, Sam Lee, Sam O'Neil, José Child",
    "Name,Id,Login,Class,Test\nMost points,,,,10\n"
    "Zoë Müller,1,z,7B,9\nSam Lee,2,s,7B,\nSam O'Neil,3,o,7B,7\nJosé Child,4,j,7B,8",
    "Name,Email\nZoë Müller,z@x\nSam Lee,s@x\nZoë Müller,z@x\nSam O'Neil,o@x\nJosé Child,j@x",
]


def read(file, encoded="utf-8", **choices):
    """The names, and whether there is any doubt."""
    data = file if isinstance(file, bytes) else file.encode(encoded)
    found = read_class_list(data, Choices(**choices))
    return [person.name for person in found.people], bool(found.doubts)


def workbook(**sheets):
    """An .ods file. A row is its cells between commas, or a number of empty rows."""

    def row(cells):
        if isinstance(cells, int):
            repeated = f'table:number-rows-repeated="{cells}"'
            return f"<table:table-row {repeated}><table:table-cell/></table:table-row>"
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, cells.split(',')))}</table:table-row>"

    tables = (
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>"
        )
    return file.getvalue()


@pytest.mark.parametrize("text", PLAIN_LISTS)
def test_a_known_heading_over_like_rows_leaves_no_doubt(text):
    assert read(text) == (CLASS, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_nor_does_any_form_of_unicode(encoding):
    assert read(CLEAN, encoding) == (CLASS, False)


@pytest.mark.parametrize("text", DOUBTFUL_LISTS)
def test_any_other_list_is_read_as_well_as_may_be_and_doubted(text):
    assert read(text) == (CLASS, True)


def test_a_code_page_is_in_doubt_until_it_is_named():
    text, people = (
        "Name\r\nИван Петров\r\nМария Смирнова\r\n\x1a",
        ["Иван-Петров", "Мария-Смирнова"],
    )
    assert read(text, "cp1251") == (people, True)
    assert read(text, "cp1251", encoding="windows-1251") == (people, False)


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Nombre;Primer apellido;Segundo apellido\nEva;Ruiz;Sanz", ["Eva-Ruiz-Sanz"]),
        ("Họ và tên\nPhạm Thị Thanh Hương Giang", ["Phạm-Thị-Thanh-Hương-Giang"]),
        ("姓,名\n陈,大文", ["陈大文"]),
        ("First name,Surname\n大文,陈\nAl,Roe", ["陈大文", "Al-Roe"]),
        ("姓名\n陈大文\n刘  洋", ["陈大文", "刘洋"]),
    ],
)
def test_a_name_is_whole_and_in_its_own_order(text, people):
    assert read(text) == (people, False)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Sukunimi\nAino,Koski\nOnni,Lahti",
        "Name,Student\nAl Roe,Bo Fox",
        "Name\nAl Roe\nZo? M?ller\nBo Fox",
        "Name\nSam\nSam",
        "Al\nChild\nBo",
        "Name,Age\nAl Roe,9\n,10",
        "First name,Surname\n,Roe\n,Fox",
        "Name\n",
    ],
)
def test_what_could_be_misread_is_in_doubt(text):
    assert read(text)[1]


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("Lee,Sam\nRoe,Ann", {"columns": ["2", "1"]}, (["Sam-Lee", "Ann-Roe"], True)),
        ("Name,Login\nSam Lee,s1\nAl Roe,a2", {"columns": ["login"]}, (["s1", "a2"], False)),
        ("Oppilas,Huoltaja\nAino,Eero", {"columns": ["Oppilas"]}, (["Aino"], False)),
        ("Name\nAl\nBo\nCy", {"leave_out": [3]}, (["Al", "Cy"], False)),
        ("Name\nAl\nBo\nR2D2", {"keep": [4]}, (["Al", "Bo", "R2D2"], False)),
    ],
)
def test_the_host_can_choose_otherwise(text, choices, expected):
    assert read(text, **choices) == expected


@pytest.mark.parametrize(
    ("choices", "groups"),
    [({}, "7A 7B"), ({"group": "Chess"}, "Chess Chess"), ({"group_column": "house"}, "Oak Elm")],
)
def test_groups_come_from_a_column_or_from_the_host(choices, groups):
    found = read_class_list(b"Name,Class,House\nAl Roe,7A,Oak\nBo Fox,7B,Elm", Choices(**choices))
    assert [person.group for person in found.people] == groups.split()


def test_a_workbook_is_read_and_its_other_sheets_are_not_passed_over_in_silence():
    assert read(workbook(Class=CLEAN.splitlines())) == (CLASS, False)
    two = workbook(Blank=[], Class=CLEAN.splitlines(), Club=["Name", "Al"])
    assert read(two) == (CLASS, True)
    assert read(two, sheet="club") == (["Al"], False)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"PK\x03\x04...", "workbook"),
        (workbook(Class=["Name", 1_000_000, "," * 90 + "stray"]), "workbook"),
        (b"%PDF-1.7", "document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "no text"),
        (b'Name\n"Ann\nBob\nCy\nDi\n', "quotation mark"),
        (b"Ann\n" * 2001, "2,000 rows"),
        (b"x" * 1_000_001, "1,000,000 bytes"),
    ],
    ids=range(8),
)
def test_what_is_no_list_is_refused(data, message):
    with pytest.raises(BadList, match=message):
        read_class_list(data)


def test_control_codes_in_a_list_reach_no_terminal():
    with pytest.raises(BadList, match=r"1 \(Ann\?\), 2 \(Lee Ray\)"):
        read('Ann\x07,"Lee\nRay"\nBob,Fox\n', columns=["3"])


def test_a_row_of_stray_cells_and_brackets_hides_no_name():
    text = "Name (full) (legal)\nAnn" + "," * 50_000 + "(" * 50_000 + "\nBob\nCy"
    assert read(text)[0] == ["Ann", "Bob", "Cy"]

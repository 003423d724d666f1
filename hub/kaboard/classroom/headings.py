"""The column headings that are known. A list with any other is shown to the host first."""

import re
import unicodedata
from typing import Literal

HeadingKind = Literal["first", "middle", "last", "whole", "group", "other"]
NAME_KINDS: tuple[HeadingKind, ...] = ("first", "middle", "whole", "last")
"""In the order that they make a name. Beside a first or a last name, `Name` is the other one."""

_HEADINGS: dict[HeadingKind, str] = {
    "first": "first firstname firstnames given givenname givennames forename forenames vorname "
    "christianname legalforename prénom voornaam imię jméno förnamn fornavn имя 名",
    "middle": "middle middlename middlenames",
    "last": "last lastname surname surnames family familyname secondname legalsurname nachname "
    "familienname apellido apellidos primerapellido segundoapellido cognome sobrenome achternaam "
    "nazwisko příjmení efternamn nomdefamille фамилия 姓",
    "whole": "name names fullname lastfirst whatisyourname yourname student students pupil pupils "
    "child children learner player players member members participant participants nom nombre "
    "nome naam navn namn schüler schülerin élève élèves alumno alumnos leerling imięinazwisko "
    "họvàtên họtên фио ученик الاسم اسمالطالب 姓名 学生姓名 名前 氏名 이름 성명",
    "group": "class form group section klasse classe clase klasa třída lớp класс الصف 班级",
    "other": "no nr number id email mail emailaddress username user login nickname grade year age "
    "dob born dateofbirth birthday gender sex house notes teacher room parent guardian phone",
}


def bare(heading: str) -> str:
    """Its letters alone, with no case, accents or remark in brackets."""
    text = re.sub(r"\([^()]*\)|['\u2019]s\b", "", unicodedata.normalize("NFD", heading.casefold()))
    return "".join(filter(str.isalnum, text))


_KIND_OF = {bare(word): kind for kind, words in _HEADINGS.items() for word in words.split()}


def kind_of(cell: str) -> HeadingKind | None:
    heading = bare(cell)
    of_pupil = re.sub(r"^(student|pupil|child|player)s?|of(student|pupil|child)s?$", "", heading)
    return _KIND_OF.get(heading) or _KIND_OF.get(of_pupil)

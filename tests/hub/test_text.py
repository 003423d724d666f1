import pytest

from kaboard.records.text import BadEncoding, decode

NAMES = "Name\r\nZoë Müller\r\nЯна Ким\r\n王小明\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_read_with_no_guess(encoding):
    assert decode(NAMES.encode(encoding)) == (NAMES, None)


@pytest.mark.parametrize("text", ["", "a+AGE-b ~{abcd~}", "a\x1b[2Jb"])
def test_ascii_is_never_taken_for_an_escaped_encoding(text):
    assert decode(text.encode()) == (text, None)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Åsa Sjöberg\nSøren Kjær", "cp1252"),
        ("Michał Dąbrowski\nŻaneta Kość", "cp1250"),
        ("Çağla Işık\nBarış Güneş", "cp1254"),
        ("Анна Петрова", "cp1251"),
        ("佐藤 花子\n鈴木 一郎", "cp932"),
    ],
)
def test_a_code_page_is_guessed_and_the_guess_is_told(names, encoding):
    assert decode(names.encode(encoding)) == (names, encoding)


def test_a_letter_far_into_a_long_file_counts():
    text = "1. e4 e5 *\n" * 50_000 + "Müller"
    assert decode(text.encode()) == (text, None)


def test_a_named_encoding_is_used_or_refused():
    assert decode("Núñez".encode("cp850"), "cp850") == ("Núñez", None)
    for wrong in ("utf-8", "klingon", "base64"):
        with pytest.raises(BadEncoding):
            decode("Núñez".encode("cp850"), wrong)

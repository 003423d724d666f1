import csv
from datetime import datetime

from kaboard.classroom.spreadsheet import as_csv


def test_text_stays_text_and_numbers_stay_numbers():
    row = [
        "=1+1",
        "-ann",
        "007",
        "1-2",
        'a, "b";=c\n',
        "Zoë",
        -1.5,
        datetime(2026, 3, 4, 5, 6),
        None,
    ]
    text = as_csv(["heading"], [row])
    assert text.startswith("\ufeffheading\r\n")
    assert list(csv.reader(text.splitlines()))[1] == [
        *("'=1+1", "'-ann", "'007", "'1-2", 'a, "b",=c ', "Zoë"),
        *("-1.5", "2026-03-04 05:06:00", ""),
    ]

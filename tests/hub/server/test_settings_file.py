import pytest

from kaboard import KaboardError
from kaboard.server.settings_file import read_settings
from kaboard.settings import Limits, Settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_read_the_same_however_they_were_saved(tmp_path, encoding):
    text = 'Telnet-Port\xa0= 23\r\n\r\npassword = "café"\r\n[Limits]\r\nclaim_seconds = 60'
    (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
    expected = Settings(telnet_port=23, password="café", limits=Limits(claim_seconds=60))
    assert read_settings(tmp_path / "settings.toml") == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("chat = no", "line 1"),
        ("caht = false", "did you mean chat"),
        ('chat = "false"', "chat must be true or false"),
        ("password = 1234", "text in quotes"),
        ("lan = true\npassword = \u201cword\u201d", "line 2.*not curly ones"),
        ('rpc_port = "7000"', "a number, without quotes"),
        ("rpc_port = 70000", "0 to 65535"),
        ("connections = 5", r"put it under \[limits\]"),
        ("[limits]\nchat = false", r"put it above \[limits\]"),
        ("[limits]\nconnections = 0", "whole number from 1"),
        ("[limits]\nhello_seconds = nan", "above 0"),
        ("lan = true\nLAN = false", "set twice"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("a." * 30_000 + "a = 1", "line 1 has more than 200 dots", id="dotted"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, words):
    (tmp_path / "settings.toml").write_text(text, "utf-8")
    with pytest.raises(KaboardError, match=f"settings.toml: .*{words}"):
        read_settings(tmp_path / "settings.toml")

import json
import re
import socket
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

import kaboard_web
from tests.clients.web.mischief import PICTURE
from tests.support.hub_process import PATIENCE

PAGE = Path(kaboard_web.__file__).with_name("page")


@pytest.fixture
def get(web_hub):
    """Every request of a test goes over one connection."""

    def request(path, method="GET", **headers):
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response

    connection = HTTPConnection("127.0.0.1", web_hub.ports["web"], timeout=PATIENCE)
    with closing(connection):
        yield request


def statuses_for(hub, data):
    with socket.create_connection(("127.0.0.1", hub.ports["web"]), PATIENCE) as connection:
        connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as answers:
            return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", answers.read())]


def test_the_page_comes_with_a_strict_policy(get):
    page = get("/?from=poster")
    policy = page.headers["Content-Security-Policy"]
    assert page.body == (PAGE / "index.html").read_bytes()
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert not re.search(r"unsafe|\*|data:|http", policy)


def test_an_unchanged_file_is_not_sent_again(get):
    first = get("/js/main.js")
    again = get("/js/main.js", **{"If-None-Match": first.headers["ETag"]})
    changed = get("/js/main.js", **{"If-None-Match": '"older"'})
    assert (again.status, again.body) == (304, b"")
    assert changed.body == first.body


def test_head_gives_the_length_alone(get):
    head = get("/", "HEAD")
    assert (head.body, int(head.headers["Content-Length"])) == (b"", len(get("/").body))


@pytest.mark.parametrize(
    "path",
    ["/../site.py", "/%2e%2e/site.py", "/js/../../__init__.py", "/js/", "/js/protocol.d.ts", "/%00",
     "/%ff", "/games/nothing/teams", "/games/mischief/pictures/nothing.svg", "/games/mischief"],
)  # fmt: skip
def test_only_the_pages_own_files_are_served(get, path):
    assert get(path).status == 404


def test_a_plugins_picture_can_run_nothing(get):
    picture = get("/games/mischief/pictures/trap.svg")
    policy = picture.headers["Content-Security-Policy"].split("; ")
    assert picture.body.decode() == PICTURE
    assert {"sandbox", "default-src 'none'"} <= set(policy)
    assert picture.headers["Content-Disposition"] == "attachment"


def test_teams_follow_the_options(get):
    assert json.loads(get("/games/detonator/teams").body) == [[0], [1]]
    assert json.loads(get("/games/detonator/teams?players=4").body) == [[0, 2], [1, 3]]
    refusal = get("/games/detonator/teams?players=3")
    assert (refusal.status, refusal.body) == (400, b"players must be 2 or 4, not 3\n")


def test_a_failing_plugin_is_named_and_logged(get, web_hub):
    failure = get("/games/mischief/teams?seats=broken")
    assert failure.status == 500
    assert b"mischief" in failure.body and b"secret" not in failure.body
    assert "a secret of the plugin" in web_hub.output


def test_qr_codes_are_for_short_web_addresses(get):
    assert b"<svg" in get("/qr.svg?url=http://10.0.0.2:7780/%23table/1").body
    for query in ("", "url=hello", "url=http://" + "x" * 594):
        assert get(f"/qr.svg?{query}").status == 400


def test_an_unexpected_name_is_told_of_the_setting(get):
    assert get("/", Host="games.school.example:7780").status == 200
    refusal = get("/", Host="other.example")
    assert refusal.status == 403 and b"web_hosts" in refusal.body


GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n"


@pytest.mark.parametrize(
    ("data", "statuses"),
    [
        pytest.param((GET + b"\r\n") * 300, [200] * 300, id="pipelined"),
        pytest.param((GET + b"Connection: close\r\n\r\n") * 2, [200], id="close"),
        pytest.param(GET.replace(b"1.1", b"1.0") + b"\r\n", [200], id="HTTP/1.0"),
        pytest.param(GET + b"Connection: Upgrade\r\nUpgrade: h2c\r\n\r\n" + GET + b"\r\n",
                     [200, 200], id="another upgrade"),
        pytest.param(GET + b"Cookie: " + b"x" * 33_000 + b"\r\n\r\n", [431], id="long head"),
        pytest.param(GET + b"Cookie: " + b"x" * 500_000, [431], id="endless head"),
        pytest.param(GET + b"Content-Length: 99999999\r\n\r\n", [413], id="body"),
        pytest.param(GET + b"Transfer-Encoding: chunked\r\n\r\n", [413], id="chunks"),
        pytest.param(GET.replace(b"GET", b"POST") + b"\r\n", [405], id="POST"),
        pytest.param(b"\x16\x03\x01\x02\x00\x01", [400], id="TLS"),
        pytest.param(b"\x94\x00\x01\xa4ping\x90", [400], id="msgpack-RPC"),
        pytest.param(b"help\r\n\r\n", [400], id="telnet"),
        pytest.param(GET.replace(b" / ", b" /ws ") + b"\r\n", [400], id="no handshake"),
    ],
)  # fmt: skip
def test_unusual_requests_get_their_status(web_hub, data, statuses):
    assert statuses_for(web_hub, data) == statuses


def test_the_page_names_no_game_and_writes_no_markup():
    forbidden = re.compile(r"boom|detonator|innerHTML|outerHTML|insertAdjacentHTML", re.IGNORECASE)
    sources = [*PAGE.glob("js/**/*.*"), *PAGE.glob("css/*"), PAGE / "index.html"]
    assert [source.name for source in sources if forbidden.search(source.read_text())] == []


def test_a_whole_address_is_a_target_and_names_the_host(get):
    assert get("http://localhost/index.html?x", Host="elsewhere.example").status == 200
    assert get("HTTP://localhost", Host="localhost").status == 200
    assert get("http://elsewhere.example/", Host="localhost").status == 403


@pytest.mark.parametrize("form", ["W/{}", '"other", {}', '"other",W/{}', "*"])
def test_a_weak_or_listed_tag_matches(get, form):
    tag = get("/").headers["ETag"]
    assert get("/", **{"If-None-Match": form.format(tag)}).status == 304
    assert get("/", **{"If-None-Match": 'W/"other"'}).status == 200


def test_a_refused_head_has_no_body(web_hub):
    with socket.create_connection(("127.0.0.1", web_hub.ports["web"]), PATIENCE) as connection:
        connection.sendall(b"HEAD / HTTP/1.1\r\nHost: elsewhere.example\r\n\r\n")
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 403") and answer.endswith(b"\r\n\r\n")

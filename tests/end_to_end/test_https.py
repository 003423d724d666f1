"""The page by HTTPS, and TLS on the RPC port as a stock client sees it."""

import datetime
import http.client
import socket
import ssl

import msgpack
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.hub_process import PATIENCE, HubProcess, run_kaboard
from tests.support.raw_client import connect, request

NAME = "games.school.test"
PEM = serialization.Encoding.PEM


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, key = tmp_path_factory.mktemp("tls"), ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, NAME)])
    years = datetime.datetime(2000, 1, 1), datetime.datetime(2999, 1, 1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
    unsigned = unsigned.add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), False)
    (folder / "chain.pem").write_bytes(unsigned.sign(key, hashes.SHA256()).public_bytes(PEM))
    form = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    (folder / "key.pem").write_bytes(key.private_bytes(PEM, *form))
    return folder


def settings(certificate, key):
    return f"tls_certificate = '{certificate}'\ntls_key = '{key}'"


@pytest.fixture(scope="module")
def hub(files):
    with HubProcess(files, settings=settings(files / "chain.pem", "../key.pem")) as hub:
        yield hub
        assert "Traceback" not in hub.output


def get(link, target):
    link.sendall(f"GET {target} HTTP/1.1\r\nHost: {NAME}\r\n\r\n".encode())
    (response := http.client.HTTPResponse(link)).begin()
    return response


def test_the_page_comes_by_https_under_the_certificates_name(hub, files):
    url = f"https://{NAME}:{hub.ports['web']}/"
    assert url in hub.output and hub.admin("console").stdout.startswith(url)
    context = ssl.create_default_context(cafile=files / "chain.pem")
    with context.wrap_socket(connect(hub, "web"), server_hostname=NAME) as link:
        assert b"<title>" in get(link, "/").read()
        assert len(get(link, "/vendor/tweetnacl/nacl-fast.min.js").read()) > 2**14
    with connect(hub, "web") as plain:
        redirect = get(plain, "//elsewhere.test/?a=1")
        assert (redirect.status, redirect.headers["Location"]) == (307, f"{url}elsewhere.test/?a=1")


def test_a_stock_client_may_use_tls_on_the_rpc_port(hub):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with context.wrap_socket(connect(hub, "rpc"), suppress_ragged_eofs=False) as link:
        link.sendall(request("rules", 1, game="x" * 60_000) + request("ping", 2) + b"nonsense")
        replies = list(msgpack.Unpacker(link.makefile("rb", buffering=0)))
    assert [reply[1] for reply in replies] == [1, 2, "error"]


def test_a_broken_handshake_is_closed(hub):
    with connect(hub, "rpc") as link:
        link.sendall(b"\x16\x03\x01\x00\x05hello" * 40)
        link.shutdown(socket.SHUT_WR)
        assert len(link.makefile("rb").read()) < 100
    assert hub.client("ann").ping() is None


@pytest.mark.parametrize(
    ("certificate", "key", "words"),
    [
        ("nowhere.pem", "key.pem", "can't read"),
        ("key.pem", "key.pem", "holds no certificate"),
        ("chain.pem", "chain.pem", "must hold the key"),
    ],
)
def test_a_wrong_file_gets_one_line(files, tmp_path, certificate, key, words):
    (tmp_path / "settings.toml").write_text(settings(files / certificate, files / key))
    done = run_kaboard("serve", "--data", tmp_path, "--web-port=0", timeout=PATIENCE)
    (line,) = done.stderr.splitlines()
    assert words in line

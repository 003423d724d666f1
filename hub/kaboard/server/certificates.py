"""The hub's own certificate, which clients pin, and the host's real one for HTTPS."""

import datetime
import os
import ssl
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from kaboard.api import KaboardError
from kaboard.settings import Settings
from kaboard.store.database import sync_folder
from kaboard.store.folder import DataFolder
from kaboard.system.tls import fingerprint


class Certificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str
    names: list[str]
    """The host names that it is for, without wildcards."""


def own_certificate(folder: DataFolder) -> Certificate:
    """It is made at the first start and never renewed, since clients know the hub by it."""
    if not folder.certificate.exists():
        write_privately(folder.certificate, _new_key_and_certificate())
    try:
        return _load(folder.certificate, folder.certificate)
    except (OSError, ValueError):
        raise KaboardError(
            f"{folder.certificate} can't be read. Put a copy back, or delete it; "
            "clients that knew this hub will then say that its certificate has changed"
        ) from None


def certificate_for_the_page(settings: Settings, folder: DataFolder) -> Certificate | None:
    """The one that the settings name, if any. Their paths start from the data folder."""
    if not settings.tls_certificate:
        if settings.tls_key:
            raise KaboardError("tls_key is set, but tls_certificate is not")
        return None
    names = settings.tls_certificate, settings.tls_key or settings.tls_certificate
    certificate, key = (folder.path / Path(name).expanduser() for name in names)
    try:
        return _load(certificate, key)
    except ValueError:
        raise KaboardError(f"tls_certificate: {certificate} holds no certificate in PEM") from None
    except ssl.SSLError:
        raise KaboardError(
            f"tls_key: {key} must hold the key of {certificate.name}, in PEM and with no passphrase"
        ) from None
    except OSError as error:
        raise KaboardError(f"can't read {error.filename or key}: {error.strerror}") from None


def _load(certificate_file: Path, key_file: Path) -> Certificate:
    certificate = x509.load_pem_x509_certificate(certificate_file.read_bytes())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate_file, key_file, password="")  # or OpenSSL would prompt
    names = [
        name
        for extension in certificate.extensions
        if isinstance(extension.value, x509.SubjectAlternativeName)
        for name in extension.value.get_values_for_type(x509.DNSName)
        if "*" not in name
    ]
    der = certificate.public_bytes(serialization.Encoding.DER)
    return Certificate(context, fingerprint(der), names)


def _new_key_and_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "kaboard")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31, 23, 59, 59),  # X.509's "never"
    ).sign(key, hashes.SHA256())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()) + certificate.public_bytes(
        pem
    )


def write_privately(path: Path, content: bytes) -> None:
    """Whole or not at all, even after a power cut."""
    unfinished = path.with_name(f"{path.name}.part")
    unfinished.touch(mode=0o600)
    with unfinished.open("wb", buffering=0) as file:
        file.write(content)
        os.fsync(file)
    unfinished.replace(path)
    sync_folder(path.parent)

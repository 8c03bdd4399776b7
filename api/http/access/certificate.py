"""The certificate that lets phones use their cameras: the user's own, or one made here."""

import ssl
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from magicfold.errors import MagicfoldError
from magicfold.files.storage import write_atomically
from magicfold.words import sentences, tr

# iPhones refuse a server certificate that is valid for more than 825 days.
_LIFETIME = timedelta(days=800)
_RENEW_BEFORE = timedelta(days=7)
_CLOCK_SKEW = timedelta(days=2)


def certificate_file(data: Path, addresses: Iterable[str]) -> Path:
    """The file with the key and the certificate.

    It is kept even when the laptop's address changes, since every phone that accepted it would
    be warned again of a new one. Only a certificate that is damaged or runs out is replaced.
    """
    path = data / "server.pem"
    if not _is_usable(path):
        write_atomically(path, _new_pem(addresses), overwrite=True, mode=0o600)
    return path


def check_certificate(certificate: Path, key: Path | None) -> None:
    """Refuse files that a server cannot start with. With no `key`, the one file holds both."""
    for path in filter(None, (certificate, key)):
        path.open("rb").close()  # OpenSSL's own error would not name the file.
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError as error:
        if error.reason == "KEY_VALUES_MISMATCH":
            message = tr(
                "The key in {key} is not that of {certificate}.",
                key=key or certificate,
                certificate=certificate,
            )
        else:
            message = sentences(
                tr(
                    "--cert takes a certificate in PEM form, and --key its private key, "
                    "with no passphrase."
                ),
                tr("{certificate} and {key} are not that.", certificate=certificate, key=key)
                if key
                else tr("{certificate} alone is not that.", certificate=certificate),
            )
        raise MagicfoldError(message, code="bad_certificate") from error


def fingerprint(path: Path) -> str:
    """The SHA-256 of the certificate, as browsers show it."""
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    return certificate.fingerprint(hashes.SHA256()).hex(":").upper()


def _is_usable(path: Path) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    except (OSError, ValueError):
        return False
    return certificate.not_valid_after_utc - _RENEW_BEFORE > datetime.now(UTC)


def _new_pem(addresses: Iterable[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "magicfold")])
    hosts = [x509.IPAddress(ip_address(each)) for each in dict.fromkeys(["127.0.0.1", *addresses])]
    start = datetime.now(UTC) - _CLOCK_SKEW
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost"), *hosts]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    key_pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return key_pem + certificate.public_bytes(serialization.Encoding.PEM)

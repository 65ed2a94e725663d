"""The self-signed certificate under which phones reach the table by HTTPS.

A browser warns of it once, and of each new one again. So it is kept for as long as it can be.
"""

import ipaddress
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.storage.files import write_whole

_LIFE = timedelta(days=800)  # Apple's devices take none of more than 825.
_MARGIN = timedelta(days=30)
_WRITTEN = datetime(2026, 12, 1, tzinfo=UTC)
"""A clock that shows an earlier day is wrong, as a Pi's is until it has been on the internet."""
_NAMES_KEPT = 16


def keep_certificate(file: Path, host: str, now: datetime) -> bool:
    """See that the file holds a key, and a certificate for this host. Says whether it is new."""
    name, now = _alternative_name(host), max(now, _WRITTEN)
    earlier: list[x509.GeneralName] = []
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        stored = file.read_bytes()
        old = x509.load_pem_x509_certificate(stored)
        earlier = list(old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        whole = serialization.load_pem_private_key(stored, None).public_key() == old.public_key()
        # One from the future stays: it is likelier that the clock has fallen behind.
        if whole and name in earlier and now < old.not_valid_after_utc - _MARGIN:
            return False
    names = list(dict.fromkeys([name, *earlier]))[:_NAMES_KEPT]
    write_whole(file, _new_pair(names, now - _MARGIN), private=True)
    return True


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _new_pair(names: list[x509.GeneralName], start: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    us = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tabletop companion")])
    certificate = (
        x509.CertificateBuilder(us, us, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)

import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509

from companion.storage.certificate import keep_certificate

TODAY = datetime(2027, 3, 1, tzinfo=UTC)


def read(file):
    certificate = x509.load_pem_x509_certificate(file.read_bytes())
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return certificate, {str(name.value) for name in names}


def test_it_is_private_and_within_apples_rules(tmp_path):
    """support.apple.com/103769"""
    keep_certificate(file := tmp_path / "phone.pem", "pi.local", TODAY)
    certificate, names = read(file)
    assert (file.stat().st_mode & 0o777, names) == (0o600, {"pi.local"})
    assert certificate.not_valid_before_utc < TODAY < certificate.not_valid_after_utc
    assert (certificate.not_valid_after_utc - certificate.not_valid_before_utc).days <= 825
    assert certificate.signature_hash_algorithm.name == "sha256"
    uses = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert [use.dotted_string for use in uses] == ["1.3.6.1.5.5.7.3.1"]


def test_it_is_made_anew_only_for_a_new_address_or_when_it_runs_out(tmp_path):
    file, long_ago = tmp_path / "phone.pem", datetime(1970, 1, 2, tzinfo=UTC)
    for host, now, is_new in [
        ("127.0.0.2", long_ago, True),
        ("127.0.0.2", TODAY, False),
        ("127.0.0.3", TODAY, True),
        ("127.0.0.2", long_ago, False),
        ("127.0.0.3", TODAY + timedelta(days=700), False),
        ("127.0.0.3", TODAY + timedelta(days=900), True),
    ]:
        assert keep_certificate(file, host, now) == is_new, (host, now)
    assert read(file)[1] == {"127.0.0.2", "127.0.0.3"}


def test_a_damaged_one_is_replaced(tmp_path):
    keep_certificate(file := tmp_path / "phone.pem", "::1", TODAY)
    whole = file.read_bytes()
    for damaged in (b"", whole[:-100], whole[100:]):
        file.write_bytes(damaged)
        assert keep_certificate(file, "::1", TODAY)
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file)

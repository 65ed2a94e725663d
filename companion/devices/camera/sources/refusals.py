"""Why a stream can't be opened. OpenCV doesn't say, so its server is asked once more."""

import re
import socket
from base64 import b64encode
from contextlib import ExitStack, suppress
from http.client import HTTPException, parse_headers
from urllib import request
from urllib.parse import unquote, urlsplit

_SPOKEN = {"rtsp": (554, "DESCRIBE"), "http": (80, "GET")}
_PATIENCE = 3


def status_of(url: str) -> int | None:
    """Such as 401 or 404, which mean the same in RTSP as in HTTP. None if it can't be had."""
    # A password may hold brackets, which urlsplit would take for an IPv6 address's.
    scheme, login, rest = re.split(r"://(?:([^/?#]*)@)?", url, maxsplit=1)
    with suppress(OSError, ValueError, LookupError, HTTPException), ExitStack() as lines:
        port, method = _SPOKEN[scheme]
        asked = request.Request(f"{scheme}://{rest}", method=method)
        asked.selector = asked.full_url if scheme == "rtsp" else asked.selector or "/"
        address = urlsplit(asked.full_url)
        server = address.hostname, address.port or port
        line = lines.enter_context(socket.create_connection(server, _PATIENCE))
        status, challenges = _ask(line, asked, "CSeq: 1")
        if status == 401 and login:
            if scheme == "http":  # It may have hung up. RTSP's challenge holds on its own line.
                line = lines.enter_context(socket.create_connection(server, _PATIENCE))
            proof = _proof(login, asked, challenges)
            status, _ = _ask(line, asked, f"CSeq: 2\r\nAuthorization: {proof}")
        return status
    return None


def _ask(line: socket.socket, asked: request.Request, headers: str) -> tuple[int, list[str]]:
    """The status, and the ways to log in."""
    version = "RTSP/1.0" if asked.type == "rtsp" else "HTTP/1.1"
    head = f"{asked.method} {asked.selector} {version}\r\nHost: {asked.host}\r\n{headers}\r\n\r\n"
    line.sendall(head.encode())
    with line.makefile("rb") as answer:
        status, said = int(answer.readline(999).split()[1]), parse_headers(answer)
        if status == 401:
            answer.read(min(int(said.get("Content-Length", 0)), 2**16))
    return status, said.get_all("WWW-Authenticate", [])


def _proof(login: str, asked: request.Request, challenges: list[str]) -> str:
    user, _, password = map(unquote, login.partition(":"))
    digests = [each[7:] for each in challenges if each.lower().startswith("digest ")]
    if not digests:
        return "Basic " + b64encode(f"{user}:{password}".encode()).decode()
    passwords = request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, asked.full_url, user, password)
    digest = request.HTTPDigestAuthHandler(passwords)
    challenge = request.parse_keqv_list(request.parse_http_list(digests[0]))
    return f"Digest {digest.get_authorization(asked, challenge)}"

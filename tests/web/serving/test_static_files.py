"""Scripts and styles are most of a first load, so they travel compressed."""

import gzip
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from web.game_files import WEB


def test_a_script_is_compressed_for_whoever_takes_that_and_is_sent_once(server):
    def get(**headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as client:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            client.request("GET", urlsplit(server.link).path + "static/live/live.js", headers=named)
            answer = client.getresponse()
            return answer, answer.read()

    script = (WEB / "static/live/live.js").read_bytes()
    assert get()[1] == get(Accept_Encoding="gzip;q=0")[1] == script
    answer, body = get(Accept_Encoding="gzip, deflate")
    assert (answer.headers["Content-Encoding"], gzip.decompress(body)) == ("gzip", script)
    again, body = get(Accept_Encoding="gzip", If_None_Match=answer.headers["ETag"])
    assert (again.status, body) == (304, b"")

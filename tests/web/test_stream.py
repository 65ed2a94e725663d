"""Every open page hears the news before any is drawn."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from companion.table.dealer import OwnersBox
from companion.table.journal import Journal
from companion.table.keys import Keys
from companion.table.table import Table
from web import stream
from web.access import path_for
from web.app import create_app


@pytest.mark.parametrize("closes", [False, True])
def test_a_page_is_drawn_once_each_stream_has_sent_or_closed(tmp_path, monkeypatch, closes):
    monkeypatch.setattr(stream, "HEAD_START_SECONDS", 60)
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0)
    with Journal(tmp_path) as journal, ThreadPoolExecutor() as pool:
        table, keys = Table(journal), Keys(journal)
        dealer = OwnersBox(table, tmp_path, has_camera=False)
        app, link = create_app(table, keys, dealer, stream.Streams(table)), path_for(keys.host())
        events = app.test_client().get(link + "events")
        news = events.iter_encoded()
        assert next(news) == next(news)

        table.touch()
        page = pool.submit(app.test_client().get, link + "new")
        assert not wait([page], 0.3).done
        if closes:
            events.close()
        else:
            assert next(news) == next(news)
        assert page.result(30).status_code == 200

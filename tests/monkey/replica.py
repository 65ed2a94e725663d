"""The pages as the files on disk give them, drawn apart from the running server."""

import re

from companion.cli.service import common_features
from companion.devices.camera import Camera
from companion.devices.hardware import Hardware
from companion.storage.keys import Visitor
from companion.table.dealer import OwnersBox
from companion.table.history import replayed
from companion.table.private_lists import opened_lists
from companion.table.table import Table
from tests.monkey.disguise import disguised
from tests.support.games import GAMES, PLUGINS
from web.app import create_app
from web.serving.stream import Streams


class Stored:
    """The game on the table, as the journal and the private lists have it at one moment."""

    def __init__(self, journal):
        game = journal.game(journal.last_opened())
        self.records = list(journal.records(game.id))
        self.history = replayed(GAMES, game, self.records)
        self.lists = opened_lists(journal.path.parent, self.history)
        self.over = self.history.game.status(self.history.head.state).over


class Replica(Table):
    def __init__(self, journal, folder):
        super().__init__(journal)
        hardware, camera = Hardware(self, [], usb_ports=list), Camera(self, folder, None)
        features = common_features(self, folder, hardware, camera)
        dealer = OwnersBox(self, folder, has_camera=False)
        self._client = create_app(
            PLUGINS, self, self, dealer, Streams(self), features
        ).test_client()
        self._who = Visitor(host=True)

    def visitor(self, key, game):
        """It is its own keys, and lets in whomever it is drawing for."""
        return self._who

    def draw(self, stored, who, paths, *, in_disguise=False):
        """What is at these paths. In disguise, every secret but the visitor's own is another."""
        self._who, self._history, self._lists = who, stored.history, stored.lists
        if in_disguise:
            self._history = disguised(stored.history, stored.records, who.seat)
            if not stored.over:
                self._lists = {s: cards * (s == who.seat) for s, cards in stored.lists.items()}
        self._publish(rewound=True)
        moment = re.compile(r'data-(stamp|news)="[^"]*"|"revision":\d+')
        return [moment.sub("", self._client.get(path).text) for path in paths]

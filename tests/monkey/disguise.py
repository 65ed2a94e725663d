"""The same game with the other players' secrets changed. It must look the same to a seat.

What is secret is taken from the rules and the journal's events, and not from any view.
"""

from msgspec.structs import replace

from companion.games.bag_or_basket.model import events as ev
from companion.storage.records import StoredEntry
from companion.table.history import History

OTHER_WAY = {"full": "stolen", "half": "stolen", "stolen": "full"}
OTHER_CARRIER = {"basket": "handbag", "handbag": "basket"}


def disguised(history, records, viewer):
    """Only Bag or Basket? has secrets in its entries, and only until it is over."""
    if history.game.id != "bag-or-basket" or history.head.state.ending:
        return history
    disguise = Disguise(history, viewer)
    twin = History(history.id, history.game, history.setup)
    for record in records:
        if isinstance(record, StoredEntry):
            entry = history.entries[record.number]
            events = tuple(disguise.event(event, entry.state) for event in entry.events)
            twin.add(twin.next_entry(entry.sender, disguise.command(entry.command), events))
        else:
            twin.replay(record)
    return twin


class Disguise:
    def __init__(self, history, viewer):
        self.viewer, self.now = viewer, history.head.state
        path = list(history.head.and_earlier())[::-1]
        events = [event for entry in path for event in entry.events]
        # A pawn stands in plain sight, and so does this throw's pick-up where there are no discs.
        self.pawns = {e.seat: e.square for e in events if isinstance(e, ev.Moved | ev.PawnPut)}
        self.in_sight = {
            (event.seat, event.mark.stand)
            for event in events
            if isinstance(event, ev.Took) and event.mark.throw == self.now.throw
            if self.now.floor and not self.now.floor.real_discs
        }
        hidden = sorted(set(range(1, 31)) - {stand for _, stand in self.in_sight})
        self.stands = dict(zip(hidden, hidden[7:] + hidden[:7], strict=True))
        self.searched = self.now.camera and self.now.camera.shopper

    def stand(self, stand):
        return self.stands.get(stand, stand)

    def square(self, seat, square):
        return square if self.pawns.get(seat) == square else "F2" if square == "F1" else "F1"

    def event(self, event, then):
        if getattr(event, "seat", None) == self.viewer is not None:
            return event
        match event:
            case ev.Took(seat, mark) if (seat, mark.stand) not in self.in_sight:
                # A search shows whether the handbag is empty.
                way = mark.way if seat == self.searched else OTHER_WAY[mark.way]
                other = replace(mark, stand=self.stand(mark.stand), way=way, paid=mark.paid + 100)
                return replace(event, mark=other)
            case ev.PutBack():
                return replace(event, stand=self.stand(event.stand))
            case ev.CashSet():
                return replace(event, cash=event.cash + 100)
            case ev.Moved() | ev.PawnPut():
                return replace(event, square=self.square(event.seat, event.square))
            case ev.DiscShown() if self.viewer not in (then.camera.shopper, then.camera.detective):
                return replace(event, stand=event.stand % 30 + 1)
        return event

    def command(self, command):
        if getattr(command, "seat", self.viewer) == self.viewer or not hasattr(command, "into"):
            return command
        return replace(command, stand=self.stand(command.stand), into=OTHER_CARRIER[command.into])

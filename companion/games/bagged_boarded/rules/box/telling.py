"""The log's lines for mends."""

from collections.abc import Iterator, Sequence

from companion.engine.words import Words, say
from companion.games.bagged_boarded.model import events as e


def lines(events: Sequence[e.AnyEvent]) -> Iterator[Words]:
    for event in events:
        match event:
            case e.BoxMended(mend) if told := mend.told:
                if told.publisher:
                    yield say(
                        "%(hero)s is from %(publisher)s.", hero=told.hero, publisher=told.publisher
                    )
                else:
                    yield say(
                        "%(hero)s shares issue %(issue)s with %(partner)s.",
                        hero=told.hero,
                        issue=told.issue,
                        partner=told.partner,
                    )
            case e.BoxMended(mend):
                old = mend.hero or mend.publisher
                if mend.same_cards and old != mend.name:
                    yield say("%(old)s is called %(new)s.", old=old, new=mend.name)
                else:
                    yield say("%(name)s is in the box.", name=mend.name)
            case e.PublisherSwapped(old, new):
                yield say("%(new)s is in play instead of %(old)s.", old=old, new=new)
            case e.MendsKept(True):
                yield say("This game's mends to heroes and publishers are kept for later games.")
            case e.MendsKept():
                yield say("Mends to heroes and publishers are for this game only.")
            case e.HeroSeen(hero) if len(events) == 1:
                yield say("%(hero)s is in this game.", hero=hero)

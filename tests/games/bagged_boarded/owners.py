"""The owners of a hidden box at a new install. They enter only what its pages offer them."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from companion.engine.editions.fixes import Fact, FixEdition
from companion.engine.editions.form import fact_at
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.engine.typed_files import dotted
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.form import ENDGAME_CARDS, SUPERPOWERS
from companion.games.bagged_boarded.edition.parts import set_up_for
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.games.bagged_boarded.hidden_box import totals, true_game, worth_asking
from tests.support.games import PLUGINS
from web import editions
from web.access import path_for
from web.app import create_app
from web.editions.fields import as_text
from web.serving.stream import Streams

LATE = 0.2
LEVELS = (Level.ASSISTANT, Level.SCOREKEEPER)


class DeadEnd(Exception):
    pass


@dataclass
class Evening:
    totals: list = field(default_factory=list)
    true_totals: list = field(default_factory=list)
    entries: int = 0
    late: int = 0
    questions: list = field(default_factory=list)
    """Each as the place of a number, a crossover's true id, or a hero whose publisher it is."""
    needless: list = field(default_factory=list)
    repeated: list = field(default_factory=list)
    """Those that had been answered before, on this evening or an earlier one."""
    names: list = field(default_factory=list)
    """Of the heroes, publishers and cards that were typed in."""


class Owners:
    def __init__(self, journal: Journal, data: Path, box: Edition) -> None:
        self.box, self.table, keys = box, Table(journal), Keys(journal)
        self.dealer = OwnersBox(self.table, data, has_camera=False)
        features = [editions.feature(self.table, data), *PLUGINS[GAME.id].features(data, False)]
        app = create_app(PLUGINS, self.table, keys, self.dealer, Streams(self.table), features)
        self._client, self._home = app.test_client(), path_for(keys.host())
        self._answered = set()

    @property
    def live(self):
        return self.table.snapshot().live

    def play(self, level: Level, seed: int) -> Evening:
        people, moves = true_game(self.box, level, seed)
        self.dealer.start(GAME, Seating(level, people.setup.seating.players), {}, None)
        self._rng, self._held, self._evening = Random(seed), [], Evening(true_totals=totals(people))
        self._owed = [0] * len(people.table.boards)
        playing = [x for x in moves if not x.before.ending]
        deal_at = self._rng.choice((0, self._rng.randrange(len(playing)), len(playing)))
        for move in playing[:deal_at]:
            self._report(move)
        self._deal(people.setup.endgame)
        for move in playing[deal_at:]:
            self._report(move)
        self._answer()
        for move in moves[len(playing) :]:
            self._enter(move)
        self._answer()
        if not self.live.status.over or self.live.status.assumed:
            raise DeadEnd(f"No result, or one that rests on {self.live.status.assumed}")
        evening, needed = self._evening, worth_asking(people, moves)
        evening.totals = [player.total for player in self.live.view(None).score.players]
        evening.needless = [each for each in evening.questions if each not in needed]
        for each in evening.questions:
            evening.repeated += [each] * (each in self._answered)
            self._answered.add(each)
        return evening

    def _report(self, move):
        """A late entry comes at some later point of its day, or when another entry needs it."""
        self._evening.entries += hasattr(move.command, "seat")
        if not hasattr(move.command, "seat"):
            self._catch_up()
        elif self._rng.random() < LATE:
            self._evening.late += 1
            self._held.append(move)
            return
        self._enter(move)
        for held in list(self._held):
            if held in self._held and self._rng.random() < 0.15 and not self._mid_power(held):
                self._enter(held)
        if self._rng.random() > LATE:
            self._answer()

    def _catch_up(self):
        while self._held:
            self._enter(self._held[0])

    def _mid_power(self, move):
        return self.live.state.players[move.command.seat].running

    def _enter(self, move):
        earlier = self._held[: self._held.index(move)] if move in self._held else self._held[:]
        self._held = [each for each in self._held if each is not move]
        for each in earlier:
            if each in self._held and _must_come_first(each, move):
                self._enter(each)
        while not self._offered(move):
            if earlier := [each for each in earlier if each in self._held]:
                own = [x for x in earlier if x.command.seat == move.command.seat]
                self._enter((own or earlier)[0])
            elif not self._answer():
                raise DeadEnd(f"Day {self.live.state.day}: no option for {move.command}")
        for event in move.events:
            if isinstance(event, e.Paid):
                self._owed[event.seat] += event.cents

    def _offered(self, move):
        command = move.command
        if isinstance(command, c.KeepSuperpower):
            return self._keep(command)
        if isinstance(command, c.DeclareMoney) and command.part == "cash":
            # They paid what the screen said, so their coins are off by as much as that was.
            command = replace(command, cents=command.cents - self._owed[command.seat])
        if isinstance(command, c.DeclareSlab):
            # The amounts on offer may be guesses, so they go by the order.
            stack = self.box.for_players(len(self._owed)).slabs
            if (rank := stack.index(command.slab)) >= len(self.live.state.for_count.slabs):
                place = set_up_for(len(self._owed), "slabs")
                self._evening.questions.append(dotted(place))
                self._send(FixEdition((Fact.of(self.box, place),)))
            command = replace(command, slab=self.live.state.for_count.slabs[rank])
        if isinstance(command, c.DeclareComics):
            # A loose comic can count only once the cards that want it have been entered.
            self._answer()
        if hero := getattr(command, "hero", ""):
            self._find_hero(hero)
        return self._tap(command)

    def _tap(self, true):
        seat = getattr(true, "seat", None)
        for command in self._spellings(true):
            if any(option.covers(command) for option in GAME.options(self.live.state, seat)):
                if getattr(command, "partner", ""):
                    self._evening.questions.append(true.card)
                self._send(command)
                return True
        heroes = self.box.catalogue.cards[true.card].heroes if isinstance(true, c.Sell) else ()
        if missing := [hero for hero in heroes if hero not in self._heroes_on_offer()]:
            self._find_hero(missing[0])
            return self._tap(true)
        return False

    def _spellings(self, true):
        """The command in the companion's ids, which may go by either hero of a crossover."""
        if hasattr(true, "card"):
            heroes = self.box.catalogue.cards[true.card].heroes
            for card in self._ids(true.card):
                yield replace(true, card=card)
                if isinstance(true, c.Sell):
                    others = (hero for hero in heroes if not card.startswith(f"{hero} "))
                    yield from (replace(true, card=card, partner=hero) for hero in others)
        elif isinstance(true, c.Display):
            yield replace(true, cards=tuple(self._ids(x, [true.hero])[0] for x in true.cards))
        elif isinstance(true, c.DeclareAutographs):
            ids = (card for each in true.cards for card in self._ids(each))
            yield replace(true, cards=tuple({x: 0 for x in ids if x in self.live.state.owned}))
        elif hasattr(true, "cards"):
            # A name that is typed in may take the place of one that was about to be ticked.
            for card in true.cards * 3:
                heroes = self.box.catalogue.cards[card].heroes
                if not set(heroes) & set(self._heroes_on_offer()):
                    self._find_hero(self._rng.choice(heroes))
            ids = (self._ids(card, self._heroes_on_offer()) for card in true.cards)
            yield replace(true, cards=tuple(map(self._rng.choice, ids)))
        else:
            yield true

    def _ids(self, true_id, among=None):
        card, known = self.box.catalogue.cards[true_id], self.live.state.edition.catalogue
        heroes = (hero for hero in card.heroes if hero in (among or known.heroes))
        return [known.card(hero, card.issue).id for hero in heroes]

    def _heroes_on_offer(self):
        return cards.in_play(self.live.state).heroes

    def _find_hero(self, hero):
        if hero not in self._heroes_on_offer():
            self._type(c.NameHero(hero))

    def _type(self, command):
        self._evening.names.append(command.name)
        self._send(command)

    def _keep(self, command):
        options = [
            each
            for each in GAME.options(self.live.state, command.seat)
            if each.command == replace(command, name="")
        ]
        if options and options[0].covers(command):
            self._send(command)
        elif options:
            (card,) = (each for each in self.box.superpowers if each.name == command.name)
            where = {"seat": command.seat, "hero": command.hero}
            self._name_card("superpower", SUPERPOWERS, card, query_string=where)
        return bool(options)

    def _deal(self, dealt):
        def adding():
            offered = GAME.corrections(self.live.state, None)
            return next(each for each in offered if each.id == ("endgame", "add"))

        for each in dealt:
            tokens = {choice.value[-1].publisher for choice in adding().blanks[0].choices}
            if each.publisher and each.publisher not in tokens:
                self._type(c.NamePublisher(each.publisher))
            command = c.SetEndgameCards((*self.live.state.setup.endgame, each))
            if adding().covers(command):
                self._send(command)
                continue
            (card,) = (card for card in self.box.endgame_cards if card.name == each.card)
            token = msgspec.json.encode(each.publisher).decode()
            self._name_card("endgame", ENDGAME_CARDS, card, {"publisher": token})
        if self.live.state.endgame_open:
            self._send(c.SetEndgameCards(dealt, complete=True))

    def _name_card(self, page, part, card, more=(), **request):
        self._evening.names.append(card.name)
        typed = {x.place[0]: _text(x, fact_at(card, x.place)) for x in part.fields[0].columns}
        self._post(f"own-card/{page}", data=typed | dict(more, game=self.live.id), **request)

    def _answer(self):
        """Every question that the screen has now, from the box. Whether there was any."""
        asked = len(self._evening.questions)
        while self._answer_about_heroes() or self._answer_a_number():
            if len(self._evening.questions) > asked + 100:
                raise DeadEnd(f"It goes on asking for {self._evening.questions[-1]}")
        return len(self._evening.questions) > asked

    def _answer_about_heroes(self):
        def question():
            return next((x for x in GAME.options(self.live.state, None) if x.id == ("box",)), None)

        if (option := question()) is None:
            return False
        asked, true = option.command, self.box.catalogue
        if isinstance(asked, c.PairHeroes):
            card = true.card(asked.hero, asked.issue)
            (partner,) = set(card.heroes) - {asked.hero}
            answer, name, about = replace(asked, partner=partner), c.NameHero(partner), card.id
        else:
            home = true.publisher_of[asked.hero]
            answer, name, about = replace(asked, publisher=home), c.NamePublisher(home), asked.hero
        if not option.covers(answer):
            self._type(name)
            if not ((option := question()) and option.covers(answer)):
                raise DeadEnd(f"No option for {answer}")
        self._evening.questions.append(about)
        self._send(answer)
        return True

    def _answer_a_number(self):
        state = self.live.state
        for place in GAME.editor.asked_now(state):
            guess = GAME.editor.guess(state.edition, place)
            if guess.mendable:
                true = fact_at(self.box, guess.field.place)
                form = {"game": self.live.id, "place": place, "question": str(guess.question)}
                form |= {"answer": "yes" if true == guess.value else "another"}
                self._evening.questions.append(place)
                self._post("editions/check", data=form | {"value": _text(guess.field, true)})
                return True
        return False

    def _send(self, command):
        self._post("api/command", json={"command": msgspec.to_builtins(command)})

    def _post(self, address, **request):
        before = self.live
        answer = self._client.post(self._home + address, **request)
        if answer.status_code != 200 or self.live.head is before.head:
            raise DeadEnd(f"{request} was answered with {answer.json}")
        self._pay_as_told(before.state)

    def _pay_as_told(self, before):
        head = self.live.head
        for event in head.events:
            if isinstance(event, e.Paid | e.PutRight):
                self._owed[event.seat] -= event.cents
        # A superpower is in the books only at the end of its day, and then at its mended price.
        prices = {each.hero: each.price for each in before.earned}
        for now in () if isinstance(head.command, c.Display) else head.state.earned:
            self._owed[now.seat] += now.price - prices.get(now.hero, now.price)


def _text(field, value):
    return ";".join(map(str, value)) if isinstance(value, tuple) else as_text(field, value)


def _must_come_first(earlier, later):
    """Within one action only the order of the entries can tell who came first."""
    one, two = earlier.command, later.command
    powered = [x.before.players[x.command.seat].running for x in (earlier, later)]
    if one.seat == two.seat and (
        any(powered) or isinstance(two, c.KeepSuperpower | c.UseSuperpower)
    ):
        return True
    if any(power and power.effect == "sell_at_full_value" for power in powered):
        return True
    if isinstance(one, c.Display) and isinstance(two, c.Display):
        return one.hero == two.hero or bool(two.hero not in later.before.unique_heroes)
    if isinstance(one, c.Sell | c.SellByHero) and isinstance(two, c.Sell | c.SellByHero):
        return "displayed" in (one.zone, two.zone)
    return isinstance(one, c.Grade) and isinstance(two, c.Grade)

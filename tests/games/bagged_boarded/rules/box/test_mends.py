"""A real box that differs from our placeholders, entered card by card."""

from random import Random

import pytest

from companion.engine.commands import EndGame
from companion.engine.editions.fixes import Fact, with_facts
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.mending import after_editing
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.printing.practice_deck import cards_of
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.storage.records import Sender
from tests.games.bagged_boarded.playing import ANA, BEN, Sitting

MADE_UP = ("Mothball", "Kid Kumquat", "Oddball Press", "Lunchbox Comics", "Night Light Books")


def real(level=Level.SCOREKEEPER, **more):
    return Sitting(level, 2, learning=True, **more)


def show(game, seat, hero, *numbers):
    catalogue = game.state.edition.catalogue
    cards = tuple(catalogue.card(hero, number).id for number in numbers)
    return game.tap(seat, "Display", hero, cards=cards)


def answer(game, question, **blank):
    assert game.view.box_question == question
    return game.tap(None, "Answer", **blank)


def end(game, *bagged):
    game.do(EndGame())
    for seat, cards in enumerate(bagged):
        game.do(c.DeclareComics(seat, "bagged", cards))
    return game


def test_publishers_follow_from_the_cards_and_placeholders_are_not_offered():
    game = real()
    assert game.view.in_play == "any 3 publishers"
    offered = [(o.path, o.blanks) for seat in (ANA, None) for o in game.options(seat).values()]
    assert not [name for name in MADE_UP if name in repr(offered)]
    show(game, ANA, "Hovergirl", 1, 2, 3).do(c.MoveHero("Hovergirl", "Monster Comics"))
    assert game.view.in_play == "Monster Comics and 2 more publishers"
    game.do(c.NameHero(" Night  Owl "))
    show(game, BEN, "Night Owl", 1, 2, 3, 7)
    assert (game.value("Night Owl"), game.value("Hovergirl")) == (30, 20)
    assert len(game.state.edition.made_up) == 10
    assert not game.view.box_question


def test_once_the_placeholders_are_used_up_a_misheard_name_gives_way():
    game = real().do(*(c.NameHero(f"Hero {letter}") for letter in "ABCDEFGH"))
    heroes = game.do(c.NameHero("Quackamole")).state.edition.catalogue.heroes
    assert heroes[6] == "Quackamole"
    game.do(*map(c.NameHero, heroes)).refuses(c.NameHero("One Too Many"), "rename it")


def test_a_referee_is_told_of_a_hero_whom_we_put_with_another_publisher():
    game = real(Level.REFEREE)
    assert not set(game.state.setup.publishers) & set(MADE_UP)
    placing = c.PlaceComic(ANA, "bagged", "Hovergirl 1")
    game.refuses(placing, "Not here")
    game.do(c.NameHero("hovergirl"), placing, c.SwapPublisher("Monster Comics", "Oddball Press"))
    assert "Oddball Press" in game.state.setup.publishers
    game.refuses(c.PlaceComic(ANA, "bagged", "Rat Man 1"), "isn't in this game")


def test_a_guessed_pairing_makes_no_card_of_two_and_a_told_one_does():
    game = show(real(), ANA, "Rat Man", 1, 2, 6)
    show(game, BEN, "The Troll", 1, 2, 6)
    game.refuses(c.PairHeroes("Rat Man", 6, "The Troll"), "one card of two")
    game.do(c.PairHeroes("Rat Man", 6, "Garfunkle"))
    assert [comic.title for comic in game.view.players[ANA].sets[0].comics][2] in (
        "Rat Man & Garfunkle 6",
        "Garfunkle & Rat Man 6",
    )
    assert len(game.options(BEN)["Display", "Garfunkle"].blanks[0].choices) == 7


def test_a_sale_asks_for_the_other_hero_only_if_the_price_depends_on_it():
    game = real().do(c.Sign(ANA, ("Rat Man 7", "Rat Man 8")))
    game.tap(ANA, "Sell", "Rat Man 8, signed")
    show(game, BEN, "Bicyclops", 1, 2, 3, 4).do(c.EndDay(anyway=True))
    assert not game.view.box_question
    game.tap(ANA, "Sell", "Rat Man 7, signed", partner="Bicyclops")
    assert game.cash() == 10 + 30 + 2 * 30
    assert "Rat Man shares issue 7 with Bicyclops." in game.log[-1]


def test_a_crossover_signed_as_one_hero_keeps_its_autograph_in_the_others_set():
    game = show(real().do(c.Sign(ANA, ("Rat Man 7",))), ANA, "Bicyclops", 1, 2, 7)
    answer(game, "Who else is on the cover of Rat Man 7?", partner="Bicyclops")
    ana = game.view.players[ANA]
    assert ([comic.signed for comic in ana.sets[0].comics], ana.bagged) == ([0, 0, 1], ())


def test_the_score_asks_for_what_it_needs_and_infers_the_rest():
    game = real().do(c.SetEndgameCards((DealtCard("Fan Club", "Monster Comics"),), True))
    game.do(c.Sign(ANA, ("Haberdash 1",)), c.Sign(BEN, ("Garfunkle 1", "Garfunkle 2")))
    show(game, BEN, "Haberdash", 2, 3, 4, 5)
    end(game, ("Rat Man 6", "Rat Man 7", "Garfunkle 8"), ())
    answer(game, "Who else is on the cover of Rat Man 6?", partner="Haberdash")
    # Rat Man 7 can't show Haberdash as well, so it is worth 10¢ whoever is on it.
    answer(game, "Who else is on the cover of Garfunkle 8?", partner="Haberdash")
    answer(game, "Which publisher is on the covers of Garfunkle?", publisher="Monster Comics")
    assert not game.view.box_question
    score = game.view.score
    assert [(p.bagged, p.endgame) for p in score.players] == [(45 + 15 + 5 + 15, 60), (30, 120)]
    assert not [place for place in score.assumed if place.startswith("publishers")]


def test_a_crossover_in_a_watched_row_is_asked_about_once_its_price_is_in_doubt():
    game = real(camera=True, deal=False)
    game.sees(
        (None, *(f"Haberdash {n}" for n in (1, 2, 3, 8))), [f"Rat Man {n}" for n in range(1, 6)]
    )
    assert not game.view.box_question
    show(game, ANA, "Hovergirl", 1, 2, 3, 4)
    answer(game, "Who else is on the cover of Haberdash 8?", partner="Hovergirl")
    assert game.view.rows[0].slots[4].price.cents == 15
    assert GAME.row_rules.card_named(game.state, "haberdash-8") == game.state.rows[0][4]


def test_the_newest_word_counts():
    game = real().do(
        c.PairHeroes("Rat Man", 6, "Hovergirl"), c.MoveHero("Rat Man", "Oddball Press")
    )
    catalogue = game.do(c.PairHeroes("Rat Man", 6, "Haberdash")).state.edition.catalogue
    assert set(catalogue.card("Rat Man", 6).heroes) == {"Rat Man", "Haberdash"}
    assert catalogue.publisher_of["Haberdash"] == "Oddball Press"
    assert not catalogue.card("Hovergirl", 6).sure


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (c.RenameHero("Mothball", "the rat man"), "used twice"),
        (c.RenameHero("Mothball", " "), "Type the name"),
        (c.RenameHero("Mothball", "x" * 41), "at most 40"),
        (c.RenameHero("Mothball", "?!"), "can be shown and typed"),
        (c.RenameHero("Nobody", "Night Owl"), "has no “Nobody”"),
        (c.RenamePublisher("Oddball Press", "Monster Comics"), "used twice"),
        (c.PairHeroes("Rat Man", 5, "Hovergirl"), "6, 7 and 8"),
        (c.PairHeroes("Rat Man", 6, "Rat Man"), "two different"),
        (c.SwapPublisher("Monster Comics", "Oddball Press"), "wasn't picked"),
    ],
)
def test_refusals(command, reason):
    real().refuses(command, reason)


def test_all_goes_along_with_a_new_name_and_comes_back_with_an_undo(table):
    seating, answers = (
        Seating(Level.SCOREKEEPER, ("Ana", "Ben")),
        {"endgame_1": "Fan Club: Oddball Press"},
    )
    table.start(GAME, GAME.prepare(seating, default_edition(), answers, Random(0)))
    table.submit(c.NameHero("Mothball"), Sender("seat", BEN))
    for command in (
        c.NoteComics(BEN, "loose", ("Mothball 4", "Mothball 5", "Mothball 8")),
        c.Display(ANA, "Mothball", ("Mothball 1", "Mothball 2", "Mothball 7")),
        c.Grade(ANA, "Mothball", no_fee=True),
        c.Sign(BEN, ("Mothball 5",)),
    ):
        table.submit(command)
    before = table.snapshot().live.view(BEN)
    table.submit(c.RenameHero("Mothball", "Night Owl"))
    table.submit(c.RenamePublisher("Oddball Press", "Dusk Press"))
    table.resume(table.snapshot().live.id)
    live = table.snapshot().live
    renamed = repr((before.players, before.hand.loose, before.heroes)).replace(
        "Mothball", "Night Owl"
    )
    view = live.view(BEN)
    assert repr((view.players, view.hand.loose, view.heroes)) == renamed
    assert [comic.card for comic in view.hand.loose] == ["Night Owl 4", "Night Owl 8"]
    assert view.endgame[0].publisher == "Dusk Press"
    table.undo()
    table.undo()
    assert table.snapshot().live.view(BEN) == before
    table.redo()
    table.submit(c.ForgetComics(BEN, ("Night Owl 4",)))
    table.submit(c.SellSuperpower(ANA, "Night Owl"))
    assert [comic.card for comic in table.snapshot().live.view(BEN).hand.loose] == ["Night Owl 8"]
    assert table.snapshot().live.state.cash == (30, 10)


def test_learnt_pictures_stay_with_their_cards_in_play_and_in_the_editor():
    game = real().do(c.RenameHero("Mothball", "Owl"), c.RenameHero("Owl", "Night Owl"))
    assert cards_of(game.state.edition).find("mothball-3") == "Night Owl 3"
    assert cards_of(game.do(c.NameHero("Wombat")).state.edition).find("Captain Crouton 1") is None

    old = default_edition()
    heroes = ["The Troll", "Rat Mann", "The Pacifier", "Godzooky"]
    new = after_editing(old, with_facts(old, [Fact("publishers.1.heroes", heroes)]))
    found = map(cards_of(new).find, ("Rat Man 1", "Gorgonzilla 2", "Rat Man & The Pacifier 7"))
    assert list(found) == ["Rat Mann 1", "Godzooky 2", "Rat Mann 7"]


@pytest.mark.parametrize("level", [Level.ASSISTANT, Level.REFEREE])
def test_the_demo_plays_on_after_mends(level):
    people = Collectors(Seating(level, ("Ana", "Ben")), 4)
    state, steps = GAME.begin(people.setup), 0
    while step := people.next_step(state, (0, 1)):
        state, steps = GAME.play(state, step), steps + 1
        if steps == 12:
            one, *_, other = GAME.row_rules.cards(state)
            for mend in (c.PairHeroes(one[:-2], 6, other[:-2]), c.RenameHero(one[:-2], "Owl")):
                state = GAME.play(state, mend)
                people.catch_up(state)
    assert GAME.status(state).over

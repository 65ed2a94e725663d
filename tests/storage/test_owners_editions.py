"""The owner's editions on disk, and the games that were played with them."""

import pytest
from msgspec.structs import replace

from companion.archive.exports import as_csv
from companion.archive.import_checks import check_playable
from companion.archive.importing import checked_record
from companion.archive.past import open_past, read_stored
from companion.archive.record_file import write_record
from companion.engine.commands import EndGame, Throw
from companion.engine.editions.fixes import Fact, FixEdition
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.edition.facts import Prices
from companion.games.bag_or_basket.model.commands import Take
from companion.storage.editions import owners_path, save_edition
from companion.storage.owners_editions import EditionStore
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.store import NAMES

STORE, SHOP = GAMES["bag-or-basket"], GAMES["bagged-and-boarded"]
SEATING = Seating(Level.SCOREKEEPER, NAMES)


def priced(full):
    return lambda edition: replace(edition, prices=Prices(25_000, full, 100))


def use(store, name):
    store.use(STORE, next(x.key for x in store.on_offer(STORE) if x.edition.name == name))


def own(store):
    return {x.edition.name: x.edition.prices.full for x in store.on_offer(STORE) if x.file}


def test_no_edition_of_the_owners_is_lost_by_using_another(tmp_path):
    store, default = EditionStore(tmp_path), STORE.default_edition()
    store.revise(STORE, priced(800))
    use(store, default.name)
    assert store.in_use(STORE) == default
    store.revise(STORE, priced(900))
    store.bring_in(STORE, replace(priced(700)(default), name="Zoë's"))
    use(store, "Our house rules")
    assert store.in_use(STORE).prices.full == 800
    assert own(store) == {"Our house rules": 800, "Our house rules 2": 900, "Zoë's": 700}
    with pytest.raises(Refusal, match="has been changed since"):
        store.use(STORE, "0" * 12)


def test_a_broken_file_is_set_aside_as_it_was_typed(tmp_path):
    store, path = EditionStore(tmp_path), owners_path(tmp_path, STORE.id)
    path.parent.mkdir()
    path.write_text("format = 2 # from next year")
    use(store, STORE.default_edition().name)
    assert store.in_use(STORE) == STORE.default_edition()
    assert [x.read_text() for x in tmp_path.rglob("*.toml")] == ["format = 2 # from next year"]


def test_an_edition_that_cannot_be_set_aside_stays_in_use(tmp_path):
    store = EditionStore(tmp_path)
    store.revise(STORE, priced(800))
    (tmp_path / "editions" / STORE.id).touch()
    with pytest.raises(BadInput, match="can't be saved"):
        use(store, STORE.default_edition().name)
    assert store.in_use(STORE).prices.full == 800


def test_a_finished_game_never_changes(table, tmp_path):
    box = OwnersBox(table, tmp_path, has_camera=False)
    box.editions.revise(STORE, priced(800))
    box.start(STORE, SEATING, {}, None)
    table.throw(Throw("d6", 3), "port")
    table.submit(Take(0, 1, 1, "basket"))
    table.submit(EndGame())
    game_id = table.snapshot().live.id
    before = as_csv(open_past(table.journal, game_id))

    box.editions.revise(STORE, priced(2_000))
    with pytest.raises(Refusal, match="The game is over"):
        table.submit(FixEdition((Fact("prices.full", 2_000),)))
    past = open_past(table.journal, game_id)
    assert as_csv(past) == before
    assert (past.end.state.books[0].cash, past.end.state.edition.prices.full) == (24_200, 800)


@pytest.mark.parametrize(
    ("game", "fact"),
    [(STORE, Fact("prices.full", 1_200)), (SHOP, Fact("player_counts.3.slabs", [120, 60]))],
    ids=[STORE.id, SHOP.id],
)
def test_a_fix_is_undone_replayed_and_carried_by_a_record(table, tmp_path, game, fact):
    OwnersBox(table, tmp_path, has_camera=False).start(game, SEATING, {}, None)
    before, fixed = table.snapshot().live, table.submit(FixEdition((fact,))).state
    assert fixed.edition != before.state.edition
    assert next(table.snapshot().live.log(None)).correction
    table.undo()
    assert table.snapshot().live.state == before.state
    table.redo()

    restarted = Table(table.journal)
    restarted.resume(before.id)
    assert restarted.snapshot().live.state == fixed
    imported = checked_record(
        GAMES, write_record(*read_stored(table.journal, before.id)), "a record"
    )
    check_playable(imported)
    assert (imported.end.state, imported.end.setup) == (fixed, before.setup)


def test_an_edition_too_large_to_read_back_is_not_saved(tmp_path, monkeypatch):
    path = tmp_path / "mine.toml"
    save_edition(path, priced(800)(STORE.default_edition()))
    before = path.read_bytes()
    monkeypatch.setattr("companion.storage.editions.LARGEST_FILE", len(before))
    with pytest.raises(BadInput, match="larger than the limit"):
        save_edition(path, priced(2_000)(STORE.default_edition()))
    assert path.read_bytes() == before


def test_imports_get_names_of_their_own_and_can_be_removed(tmp_path):
    store, default = EditionStore(tmp_path), STORE.default_edition()
    for name, full in (("Our box", 700), ("our box", 800), ("our box", 800), (default.name, 900)):
        store.bring_in(STORE, replace(priced(full)(default), name=name))
    assert own(store) == {"Our box": 700, "our box 2": 800, f"{default.name} 2": 900}
    keys = {each.edition.name: each.key for each in store.on_offer(STORE)}
    for name in (default.name, f"{default.name} 2"):
        with pytest.raises(Refusal, match="yours that isn't in use"):
            store.remove(STORE, keys[name])
    store.remove(STORE, keys["Our box"])
    assert own(store) == {"our box 2": 800, f"{default.name} 2": 900}

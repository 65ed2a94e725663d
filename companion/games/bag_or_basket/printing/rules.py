"""The words of the rule book, which follow the edition's numbers and switches."""

from collections import Counter

from reportlab.platypus import Flowable

from companion.games.bag_or_basket.edition.facts import PLAYERS, STANDS, Edition, Stand, dollars
from companion.games.bag_or_basket.model.board import board_of
from companion.printing.prose import Prose

Story = list[Flowable]


def setting_up(edition: Edition, prose: Prose) -> Story:
    prices = edition.prices
    return [
        prose.heading("The idea"),
        prose.paragraph(
            f"{PLAYERS[0]} to {PLAYERS[-1]} shoppers race to bring home one good from each of the "
            f"store's {len(STANDS)} stands. Each good costs {dollars(prices.full)}, and you have "
            f"{dollars(prices.purse)}. {_shortfall(edition)} Everyone takes turns as the store "
            "detective, so watch what the others pick up, and where they put it."
        ),
        prose.heading("Setting up"),
        *prose.steps(
            "Pile one disc for each player on every stand: the discs with that stand's number, "
            "colour up and number down.",
            "Take a pawn, a basket, a handbag, a check list and a pencil.",
            f"Put your pawn on any of the {len(board_of(edition).shaded)} <b>shaded</b> squares. "
            "No camera sees them.",
            "Choose who throws first, and hand them both dice.",
        ),
        prose.heading("The dice"),
        prose.paragraph(
            f"Throws always go <b>d6, d6, d12</b>, and round again. {_passing(edition)}"
        ),
        prose.paragraph(
            "The d12 shows 1 to 6 in red and 1 to 6 in blue. On an ordinary d12, 1 to 6 are red; "
            "7 to 12 are blue, and count as 1 to 6. The companion can throw both dice for you."
        ),
    ]


def a_throw(edition: Edition, prose: Prose) -> Story:
    which = "d6" if edition.switches.still_on_d12 else "throw"
    return [
        prose.heading(f"On every {which}, everyone plays"),
        *prose.steps(
            "<b>Move</b> exactly the number thrown, either way, turning corners as you like but "
            "never turning back. All move at once. Pawns pass each other and share squares.",
            "<b>Take one disc</b>, if you wish, from a stand that you still need. The small "
            "circles on your square show which stands it reaches. The front aisle reaches none.",
            f"<b>Bag or basket?</b> Into your basket, and you pay {dollars(edition.prices.full)}: "
            "the store gives no credit. Into your handbag, and it is stolen. Tick it on your "
            "check list.",
        ),
        prose.paragraph(
            "You may be quick and you may be casual, but you may not hide where a disc goes. "
            "Your check list is private; how many goods you have is not."
        ),
        prose.heading("The jump"),
        prose.paragraph(
            "If you threw the d6 yourself, you may jump instead of moving: go to a shaded square "
            "next to either end of the lane whose number you threw. You take nothing on that throw."
        ),
    ]


def the_d12(edition: Edition, prose: Prose) -> Story:
    still = edition.switches.still_on_d12
    lane = "the d6 just before it" if edition.switches.lane_from_d6 else "the d12 itself"
    moves = (
        "Nobody moves or picks up on the d12." if still else "Everyone moves and shops as usual."
    )
    lasts = "for the next d6 only" if still else "for this throw and the next d6"
    return [
        prose.heading("The d12"),
        prose.paragraph(
            f"The number on {lane} names a lane. Put the d12 on that lane's red or blue spot, "
            f"whichever colour it shows. {moves}"
        ),
        prose.heading("Red: a special"),
        prose.paragraph(
            f"The lane's five stands, its back-wall stand among them, cost "
            f"{dollars(edition.prices.half)} {lasts}."
        ),
        prose.heading("Blue: a camera"),
        prose.paragraph(
            f"The camera sees the lane's {edition.layout.lane_length} squares, and the pale square "
            "at each end. Whoever threw is the <b>detective</b>, and can't be accused. "
            f"{'If' if still else 'Once all have moved and shopped, if'} any other shopper is in "
            "view, the detective must challenge exactly one."
        ),
        *prose.steps(
            "An empty handbag is safe, and the challenge is over.",
            _showing(edition),
            f"The detective names one stand of that colour. {_advice(edition)}",
            "The detective alone looks at the disc's number. If the guess was wrong, the disc "
            "goes back, and that is the end of it. If it was right, the shopper is <b>caught</b>.",
        ),
    ]


def the_end(edition: Edition, prose: Prose) -> Story:
    return [
        prose.heading("The plea"),
        prose.paragraph(
            "Caught? Tell the manager how it fell out of your basket, and pick another player to "
            "throw the d6. <b>Odd:</b> you are let off. You keep the disc, and can be accused of "
            "it again. <b>Even:</b> you are barred, and out of the game: you throw no more dice, "
            "and give no advice."
        ),
        prose.paragraph("This throw moves nobody, and isn't one of the d6, d6, d12."),
        prose.heading("Winning"),
        prose.paragraph(
            f"When somebody has all {len(STANDS)} goods, play that throw out, its challenge "
            "included. If they are still in the store, they win. If several are, the most cash "
            "left wins, and equal cash shares the win."
        ),
        prose.paragraph(
            "The last shopper left in the store wins too. If you stop early, the most goods wins."
        ),
        *_tip(edition, prose),
    ]


def stand_named(stand: Stand, prose: Prose) -> str:
    return f"{prose.named(stand.name)} ({stand.number})"


def _shortfall(edition: Edition) -> str:
    prices = edition.prices
    short, saving = len(STANDS) * prices.full - prices.purse, prices.full - prices.half
    if short <= 0:
        return "That is enough for them all, but cash left over breaks a tie."
    specials = -(-short // saving) if saving else len(STANDS) + 1
    if specials > len(STANDS):
        return (
            f"That is {dollars(short)} too little, and no special can make it up: you must steal."
        )
    return (
        f"That is {dollars(short)} too little. You can make it up with {specials} "
        f"special{'s' * (specials > 1)}, or you can slip things into your handbag."
    )


def _passing(edition: Edition) -> str:
    if edition.switches.one_turn_order:
        return "After each throw, both dice pass to the left, so that the next player throws next."
    return (
        "After you throw a die, pass that die alone to the left: each goes round at its own pace."
    )


def _showing(edition: Edition) -> str:
    if edition.switches.show_every_colour:
        return (
            "Otherwise the shopper shows the colour of every disc in the handbag. The detective "
            "picks a colour, and the shopper puts forward one disc of it, number down."
        )
    return "Otherwise the shopper chooses one disc from the handbag, and shows only its colour."


def _advice(edition: Edition) -> str:
    least = edition.advice.from_players
    if least > PLAYERS[-1]:
        return "Nobody may give advice."
    when = "" if least <= PLAYERS[0] else f" in a game of {least} or more"
    return f"They may first ask the others for advice{when}."


def _tip(edition: Edition, prose: Prose) -> Story:
    colour, count = Counter(stand.colour for stand in edition.stands).most_common(1)[0]
    if count < 2:
        return []
    first, second = (stand_named(stand, prose) for stand in edition.coloured(colour)[:2])
    return [
        prose.heading("A word to the wicked"),
        prose.paragraph(
            f"Steal in matching colours. With both {first} and {second} in your handbag, even a "
            f"detective who saw you take them must guess which {colour} disc you are showing."
        ),
    ]

"""The words of the rule book, which follow the edition's numbers and switches."""

from collections import Counter

from reportlab.platypus import Flowable

from companion.engine.words import Words, joined, say, say_count, shown
from companion.games.bag_or_basket.edition.budget import budget
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import PLAYERS, Edition, Stand, dollars
from companion.games.bag_or_basket.model.board import board_of
from companion.printing.prose import Prose

Story = list[Flowable]


def setting_up(edition: Edition, prose: Prose) -> Story:
    prices = edition.prices
    return [
        prose.heading(say("The idea")),
        prose.say(
            "%(least)s to %(most)s shoppers race to bring home %(aim)s. "
            "%(costs)s, and you have %(purse)s. "
            "%(shortfall)s Everyone takes turns as the store detective, so watch what the "
            "others pick up, and where they put it.",
            least=PLAYERS[0],
            most=PLAYERS[-1],
            aim=edition.aim,
            costs=say("A good usually costs %(full)s", full=dollars(prices.full))
            if edition.own_prices
            else say("Each good costs %(full)s", full=dollars(prices.full)),
            purse=dollars(prices.purse),
            shortfall=_shortfall(edition),
        ),
        *([prose.paragraph(edition.small_print)] if str(edition.small_print) else []),
        prose.heading(say("Setting up")),
        *prose.steps(
            say(
                "Pile one disc for each player on every stand: the discs with that stand's "
                "number, colour up and number down."
            ),
            say("Take a pawn, a basket, a handbag, a check list and a pencil."),
            say(
                "Put your pawn on any of the %(shaded)s <b>shaded</b> squares. No camera sees "
                "them.",
                shaded=len(board_of(edition).shaded),
            ),
            say(
                "The biggest nose throws first, and the smelliest feet second. "
                "Hand the first player both dice."
            ),
        ),
        prose.heading(say("The dice")),
        prose.say(
            "Throws always go <b>%(cycle)s</b>, and round again. %(passing)s",
            cycle=edition.dice.cycle,
            passing=_passing(edition),
        ),
        prose.say(
            "The d12 shows 1 to 6 in red and 1 to 6 in blue. On an ordinary d12, 1 to 6 are "
            "red; 7 to 12 are blue, and count as 1 to 6. The companion can throw both dice "
            "for you."
        ),
    ]


def a_throw(edition: Edition, prose: Prose) -> Story:
    still = edition.switches.still_on_d12
    return [
        prose.heading(
            say("On every d6, everyone plays") if still else say("On every throw, everyone plays")
        ),
        *prose.steps(
            say(
                "<b>Move</b> exactly the number thrown, either way, turning corners as you like "
                "but never turning back. All move at once. Pawns pass each other and share "
                "squares."
            ),
            say(
                "<b>Take one disc</b>, if you wish, from a stand that you still need. The small "
                "circles on your square show which stands it reaches. The front aisle reaches "
                "none."
            ),
            say(
                "<b>Bag or basket?</b> Into your basket, and you pay %(full)s: the store gives no "
                "credit. Into your handbag, and it is stolen. Tick it on your check list.",
                full=say("its price") if edition.own_prices else dollars(edition.prices.full),
            ),
        ),
        prose.say(
            "You may be quick and you may be casual, but you may not hide where a disc goes. "
            "Your check list is private; how many goods you have is not."
        ),
        prose.heading(say("The jump")),
        prose.say(
            "If you threw the d6 yourself, you may jump instead of moving: go to a shaded "
            "square next to either end of the lane whose number you threw. %(wait)s",
            wait=say("You take nothing until your own next throw, of either die.")
            if edition.switches.jumper_waits
            else say("You take nothing on that throw."),
        ),
    ]


def the_d12(edition: Edition, prose: Prose) -> Story:
    still = edition.switches.still_on_d12
    half = say("their special price") if edition.own_prices else dollars(edition.prices.half)
    squares = edition.layout.lane_length
    lane = (
        say("The number on the d6 just before it names a lane.")
        if edition.switches.lane_from_d6
        else say("The number on the d12 itself names a lane.")
    )
    spot = say("Put the d12 on that lane's red or blue spot, whichever colour it counts as.")
    sees = say(
        "The camera sees the lane's %(squares)s squares, and the pale square at each end. Whoever "
        "threw is the <b>detective</b>, and can't be accused.",
        squares=squares,
    )
    special = say(
        "The lane's five stands, its back-wall stand among them, cost %(half)s %(lasting)s.",
        half=half,
        lasting=say("for the next d6 only")
        if still and edition.dice.special == 2
        else edition.dice.lasting,
    )
    if still:
        moves = say("Nobody moves or picks up on the d12.")
        must = say("If any other shopper is in view, the detective must challenge exactly one.")
    else:
        moves = say("Everyone moves and shops as usual.")
        must = say(
            "Once all have moved and shopped, if any other shopper is in view, the detective must "
            "challenge exactly one."
        )
    return [
        prose.heading(say("The d12")),
        prose.paragraph(joined([lane, spot, edition.dice.recoloured, moves])),
        prose.heading(say("Red: a special")),
        prose.paragraph(special),
        prose.heading(say("Blue: a camera")),
        prose.paragraph(joined([sees, must])),
        *prose.steps(
            say("An empty handbag is safe, and the challenge is over."),
            _showing(edition),
            say(
                "The detective names one stand of that colour. %(advice)s", advice=_advice(edition)
            ),
            say(
                "The detective alone looks at the disc's number. If the guess was wrong, the disc "
                "goes back, and that is the end of it. If it was right, the shopper is "
                "<b>caught</b>."
            ),
        ),
    ]


def the_end(edition: Edition, prose: Prose) -> Story:
    return [
        prose.heading(say("The plea")),
        prose.say(
            "Caught? Tell the manager how it fell out of your basket, and pick another player "
            "to throw the d6. <b>%(odds)s</b> %(penalty)s If you keep the disc, you can be "
            "accused of it again.",
            odds=edition.plea.odds,
            penalty=edition.plea.in_full,
        ),
        prose.say(
            "This throw moves nobody, and isn't one of the %(cycle)s.", cycle=edition.dice.cycle
        ),
        prose.heading(say("Winning")),
        prose.say(
            "When somebody has all %(stands)s goods, play that throw out, its challenge "
            "included. If they are still in the store, they win. %(tie)s",
            stands=edition.goal,
            tie=say("If several are, they share the win.")
            if edition.switches.finishers_share
            else say("If several are, the most cash left wins, and equal cash shares the win."),
        ),
        prose.say(
            "%(last)s If you stop early, the most goods wins.",
            last=say("The last shopper left in the store still needs every good.")
            if edition.switches.last_needs_all
            else say("The last shopper left in the store wins too."),
        ),
        *_tip(edition, prose),
    ]


def stand_named(stand: Stand, prose: Prose) -> str:
    return f"{prose.named(shown(stand.good))} ({stand.number})"


def _shortfall(edition: Edition) -> Words:
    _, short, specials, _ = budget(edition)
    if not short and edition.switches.finishers_share:
        return say("That is enough for them all.")
    if not short:
        return say("That is enough for them all, but cash left over breaks a tie.")
    if specials is None:
        return say(
            "That is %(short)s too little, and no special can make it up: you must steal.",
            short=dollars(short),
        )
    return say_count(
        "That is %(short)s too little. You can make it up with %(count)s special, or you can slip "
        "things into your handbag.",
        "That is %(short)s too little. You can make it up with %(count)s specials, or you can "
        "slip things into your handbag.",
        specials,
        short=dollars(short),
    )


def _passing(edition: Edition) -> Words:
    if edition.switches.one_turn_order:
        return say(
            "After each throw, both dice pass to the left, so that the next player throws next."
        )
    return say(
        "After you throw a die, pass that die alone to the left: each goes round at its own pace."
    )


def _showing(edition: Edition) -> Words:
    if edition.switches.show_every_colour:
        return say(
            "Otherwise the shopper shows the colour of every disc in the handbag. The detective "
            "picks a colour, and the shopper puts forward one disc of it, number down."
        )
    return say(
        "Otherwise the shopper chooses one disc from the handbag, and shows only its colour."
    )


def _advice(edition: Edition) -> Words:
    least = edition.advice.from_players
    if least > PLAYERS[-1]:
        return say("Nobody may give advice.")
    if least <= PLAYERS[0]:
        return say("They may first ask the others for advice.")
    return say(
        "They may first ask the others for advice in a game of %(least)s or more.", least=least
    )


def _tip(edition: Edition, prose: Prose) -> Story:
    colour, count = Counter(stand.colour for stand in edition.on_sale).most_common(1)[0]
    if count < 2 or edition.shopping.handbag == 1:
        return []
    first, second = (stand_named(stand, prose) for stand in edition.coloured(colour)[:2])
    return [
        prose.heading(say("A word to the wicked")),
        prose.say(
            "Steal in matching colours. With both %(first)s and %(second)s in your handbag, "
            "even a detective who saw you take them must guess which %(colour)s disc you are "
            "showing.",
            first=first,
            second=second,
            colour=COLOURS[colour],
        ),
    ]

"""What the discs' colours are called. An edition and the journal hold the keys."""

from companion.engine.words import say

_NAMES = {
    "red": (say("red"), say("Red")),
    "orange": (say("orange"), say("Orange")),
    "yellow": (say("yellow"), say("Yellow")),
    "green": (say("green"), say("Green")),
    "blue": (say("blue"), say("Blue")),
    "purple": (say("purple"), say("Purple")),
    "pink": (say("pink"), say("Pink")),
    "brown": (say("brown"), say("Brown")),
    "black": (say("black"), say("Black")),
    "white": (say("white"), say("White")),
}
COLOURS = {colour: name for colour, (name, _) in _NAMES.items()}
COLOUR_BUTTONS = {colour: label for colour, (_, label) in _NAMES.items()}

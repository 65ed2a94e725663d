"""What there is to print for the camera."""

from companion.engine.words import say
from companion.games.bagged_boarded.printing.deck import practice_deck
from companion.games.bagged_boarded.printing.mat import camera_mat
from companion.games.bagged_boarded.rules.game import GAME
from companion.printing.kits import Kit

KITS = {
    "practice-deck": Kit(
        say("Practice deck"),
        say("Original comic covers with their backs, to try the camera without the game."),
        GAME,
        practice_deck,
    ),
    "camera-mat": Kit(
        say("Camera mat"),
        say("Bagged & Boarded's two reserve rows. The camera finds them with nothing to mark."),
        GAME,
        camera_mat,
    ),
}

"""What is soldered to which GP pin. hardware.md draws the same."""

# A die's seven pips light in four groups:   rising: / pair    falling: \ pair
#                                            centre: 1 pip     middle:  - pair
LIGHTS = {
    "d6": {"centre": 2, "rising": 3, "falling": 4, "middle": 5, "glow": 6},
    "d12": {
        "centre": 16,
        "rising": 17,
        "falling": 18,
        "middle": 19,
        "red": 20,
        "blue": 21,
        "glow": 22,
    },
}

# Each of these closes to ground.
BUTTONS = {"d6": 7, "d12": 26}
SHAKE_SWITCHES = {"d6": 8, "d12": 27}
ONLY = {"d6": 9, "d12": 28}
"""A wire from this pin to ground says that the board carries no other die."""

HOST_LIGHT = "LED"
"""The Pico's own, lit while a host answers."""

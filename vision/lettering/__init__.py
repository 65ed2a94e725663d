"""Reading what is printed on a card that was never taught, to guess its name."""

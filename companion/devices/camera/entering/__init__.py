"""From what is seen to the game's entries and questions."""

"""The virtual table: true decks, bots, drawn frames and thrown dice."""

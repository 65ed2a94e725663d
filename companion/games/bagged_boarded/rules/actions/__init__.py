"""What a player can do in a day."""

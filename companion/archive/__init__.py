"""Past games, the players' records, export and import."""

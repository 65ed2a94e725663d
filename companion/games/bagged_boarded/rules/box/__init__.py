"""The box on the table is right: its heroes and publishers are learnt in play."""

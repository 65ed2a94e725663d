"""The live game: its one writer, undo, rights and snapshots."""

"""The live game and its journal."""

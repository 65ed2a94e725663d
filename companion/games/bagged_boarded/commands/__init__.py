"""Its own commands of `companion`."""

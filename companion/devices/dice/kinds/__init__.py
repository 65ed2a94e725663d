"""The kinds of dice that are found by looking. Each file has a `KIND`, a `Source` that is made
from a `Host`, and the file's name is its word in `--dice`."""

"""Commands, events and the state, as they are stored."""

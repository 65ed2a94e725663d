"""Speed, memory and accuracy, each beside a baseline from the same run."""

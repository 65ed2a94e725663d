"""The rules, a file for each part. Each has what it accepts and, beside it, what it offers."""

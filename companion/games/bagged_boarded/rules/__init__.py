"""The rules, a file for each part. Each has its commands and, beside them, its options."""

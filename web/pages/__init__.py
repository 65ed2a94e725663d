"""The pages that every table has. The others are features."""

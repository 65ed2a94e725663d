"""What many simulated games say about an edition."""

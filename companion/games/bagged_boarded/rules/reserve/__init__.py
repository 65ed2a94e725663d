"""The two reserve rows, and what the camera's pictures of them mean."""

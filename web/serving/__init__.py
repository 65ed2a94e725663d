"""The server, and how a page or a file travels between it and a browser."""

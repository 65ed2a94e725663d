"""The drawings of hardware.md, from the code's own pins and lengths."""

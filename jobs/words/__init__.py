"""Word lists: what `--words` means, downloads, and storing."""

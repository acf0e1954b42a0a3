"""Backups and copies, and the one rule for writing over any copy of an archive."""

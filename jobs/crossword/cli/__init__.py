"""The crossword has its commands here."""

"""The crossword has its jobs here."""

"""The daily crossword. It builds on `archive.grids`, which fills grids and knows the formats."""

"""Fill a grid with words. `docs/filling.md` tells the method."""

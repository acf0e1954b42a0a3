"""Fill a grid with words. `docs/grids.md` tells the method."""

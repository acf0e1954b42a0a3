"""The only writer of days, for every game."""

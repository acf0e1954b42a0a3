"""Calendars and their days, for every game. `values` and `decisions` know no database or clock."""

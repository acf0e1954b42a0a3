"""The grids have their commands here."""

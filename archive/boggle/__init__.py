"""Boggle: find every word on a board, flat or cubic."""

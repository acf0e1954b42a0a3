"""Sanalouhos has its commands here."""

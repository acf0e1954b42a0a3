"""Boggle has its commands here."""

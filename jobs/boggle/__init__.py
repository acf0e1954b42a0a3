"""Boggle's jobs."""

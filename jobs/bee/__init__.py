"""The Bee's jobs."""

"""What is known about word puzzles, and the database that keeps it."""

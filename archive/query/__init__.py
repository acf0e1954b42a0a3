"""Read-only questions, one module for each puzzle. Each takes a connection from `Archive.reading()`."""

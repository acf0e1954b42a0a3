"""What a day is, and how days may change. This package knows no puzzle, database or clock."""

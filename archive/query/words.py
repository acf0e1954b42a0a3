"""These calls read the stored word lists."""

from archive.stored_words import StoredList, default_name, load, require, stored_lists

__all__ = ["StoredList", "default_name", "load", "require", "stored_lists"]

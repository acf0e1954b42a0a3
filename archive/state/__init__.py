"""The state folder: all that an archive cannot make again, as text.

Each puzzle's module here lists its tables as `KEPT` or `COMPUTED`, and `shared` does so for the other tables.
"""

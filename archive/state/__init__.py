"""The state folder: all that an archive cannot make again, as text.

Each game lists its own tables as kept or computed, and `shared` does so for the others.
"""

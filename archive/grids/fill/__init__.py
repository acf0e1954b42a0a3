"""Fill a grid with words.

The search keeps the words that still fit each entry, and fills the entry that has the fewest. It tries the
word that best combines a high score with room for the crossings. After some dead ends it starts over, and
remembers which crossings were hard.
"""

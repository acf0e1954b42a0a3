"""The command line: one module for each group of commands. Each command parses, calls and prints.

A module imports what only some of its commands need inside those commands, so that the rest start fast.
"""

"""Words along touching cells, on a board of any dimension.

A *cell* is numbered layer by layer and row by row. A *path* follows touching cells, diagonals included, and
uses none twice.
"""

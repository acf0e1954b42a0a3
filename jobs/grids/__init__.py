"""Counting grids, on threads or on a cluster."""

"""The public path of `Shape`."""

from archive.tracing.shape import Shape

__all__ = ["Shape"]

"""Writes what `archive.calendar` decides, and tells what changed."""

"""What every job stands on: runs and locks, the clock, progress, the machine and the web."""

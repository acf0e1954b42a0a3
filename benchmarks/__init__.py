"""Run as `python -m benchmarks [SECTION]...`. Every measurement also checks its answer."""

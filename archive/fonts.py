"""The font that ships with the program, for sheets and pictures."""

from pathlib import Path

FOLDER = Path(__file__).parent / "export" / "sheets" / "fonts"
FAMILY = "DejaVu Sans"

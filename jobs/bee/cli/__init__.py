"""The Bee has its commands here."""

"""The game, and its tables, as text."""

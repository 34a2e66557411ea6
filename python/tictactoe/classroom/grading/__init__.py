"""Tries a player on every 3x3 position, and works out its mark."""

"""The engine of 3x3, 4x4 and 5x5: a fast exact search, with its reasons, traps and puzzles."""

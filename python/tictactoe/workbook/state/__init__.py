"""The hidden State sheet, which keeps the match between two events."""

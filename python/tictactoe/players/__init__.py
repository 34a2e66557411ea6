"""Runs one file that a user wrote, in a process of its own."""

"""Copies the edits that a player made in LibreOffice into their file."""

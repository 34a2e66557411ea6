"""Finds out whose work each file of a download is, and which file to mark."""

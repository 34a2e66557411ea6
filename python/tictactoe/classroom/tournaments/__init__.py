"""Lets every player meet every other."""

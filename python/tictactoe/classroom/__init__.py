"""Collects a class's work, grades it, runs tournaments, and writes the reports."""

"""Calculates formulas, and reads what is typed, with pyOpenVBA's model of Excel.

Only `open_book` uses this package. It imports private modules of pyOpenVBA, which is pinned.
"""

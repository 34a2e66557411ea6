"""From the layout and the VBA to a file, with no Excel.

A workbook is a zip of XML parts. Each kind of part has a small module here that changes it in
place, so the same code builds a new workbook and renews our share of a player's.
"""

"""Builds the workbook file from the layout and the VBA, with no Excel.

A workbook is a zip of XML parts. Each kind of part has a small module here that changes it in
place, so the same code builds a new workbook and updates the game's sheets in a player's file.
Start reading at game_sheets.py. The XML of the shapes, controls and charts is in templates/.
"""

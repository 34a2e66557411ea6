"""Plays the workbook in LibreOffice Calc on Linux.

Saving from LibreOffice destroys the controls and the VBA. So LibreOffice opens a temporary copy,
with a temporary profile, and our own code saves to the player's file. Two things go into it:
`mirror` repeats the game's own writes, and `exports` has `merge` take in the player's edits.
Neither calls the other. `session` runs them in that order for each save.
"""

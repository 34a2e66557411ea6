"""The same workbook, with real clicks, in LibreOffice Calc on Linux.

Saving from LibreOffice destroys the controls and the VBA. So it plays in a throwaway copy, under a
throwaway profile, and each save goes to the player's file through our own code.
"""

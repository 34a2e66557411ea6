"""From the layout and the VBA to the file, with no Excel.

openpyxl writes the cells. It knows nothing of form controls, shapes or VBA, so each of those parts
has a small writer here, and `package` adds them on every save.
"""

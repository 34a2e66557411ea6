"""The workbook's layout, declared once, and how the state is read from it and written to it."""

"""An xlwings engine that needs no Excel, and `open_book`, which uses it on a file."""

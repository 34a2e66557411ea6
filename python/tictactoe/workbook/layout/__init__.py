"""The layout of the workbook: one module for each sheet."""

FORMAT = 5
"""The layout's version. A release that moves a cell raises it: see `storage/migrations`."""

CALLBACK = "Bridge.Done"
"""The macro that Python calls when it has finished with an event."""
REDRAW = "Bridge.Redraw"
"""The macro that Python calls before a slow search, to have the board and the shapes drawn."""
THINKING = "Thinking…"
"""What Status says during a slow search."""

"""Where everything is: one module for each sheet."""

FORMAT = 3
"""Goes up whenever a cell that Python reads or writes moves. Older workbooks are then upgraded."""

CALLBACK = "Bridge.Done"
"""The macro that Python calls when it has finished with an event."""

"""What a player can do. Saved workbooks send these numbers, so none is ever changed or reused."""

from enum import IntEnum


class Event(IntEnum):
    LOOK = 1  # A pick or a typed name. Every event reads those, so this one does nothing more.
    CLICK = 2
    OK = 3
    NEW_GAME = 4
    UNDO = 5
    HINT = 6
    VALUES = 7
    TREE = 8
    REPORT = 9
    QUIT = 10
    FIRST = 11
    PREVIOUS = 12
    NEXT = 13
    LAST = 14
    REPLAY = 15
    DELETE = 16
    CLEAR = 17
    BACK = 18
    SELECT = 19
    STANDINGS = 20


YES, NO = 6, 7
"""An event that asked a question is sent again with the answer: VBA's vbYes or vbNo."""

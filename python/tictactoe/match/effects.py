"""What an action asks of the world outside."""

from typing import NamedTuple

from tictactoe.match.match_state import Match
from tictactoe.match.records import Record


class Orders(NamedTuple):
    """For the VBA. Each field is a cell on State: `say` is OrderSay."""

    open: str = ""
    """The sheet to bring into view."""
    reveal: bool = False
    """Scroll to the current record."""
    say: str = ""
    ask: bool = False
    """`say` is a question, and the button is pressed again with the answer."""
    default_no: bool = False
    """Enter answers No, since Yes would delete something."""
    flash: bool = False
    save: bool = False
    close: bool = False


class Step(NamedTuple):
    match: Match
    orders: Orders = Orders()
    recount: bool = False
    """Read Games, after the changes below, and report back with the action GamesRead."""
    append: tuple[Record, ...] = ()
    delete: tuple[int, ...] = ()

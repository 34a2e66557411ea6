"""Everything that comes out of `update`: a step, with its orders and its effects."""

from typing import NamedTuple

from tictactoe.match.actions import NeedsGames, Search
from tictactoe.match.match_state import Match
from tictactoe.match.records import Record


class Orders(NamedTuple):
    """Work for the VBA. Each field is a cell on State: for example, `say` is OrderSay."""

    open: str = ""
    """The sheet to bring into view."""
    reveal: bool = False
    """Scroll Games to the current record."""
    say: str = ""
    """The text to show in a message box."""
    ask: bool = False
    """`say` is a question. The VBA sends the answer as the next event."""
    default_no: bool = False
    """The Enter key answers No, because Yes would delete something."""
    back_up: bool = False
    """Keep a copy of the workbook before sending Yes."""
    flash: bool = False
    save: bool = False
    close: bool = False
    spoken: str = ""
    """The reply for a player who cannot see the screen."""
    speak: bool = False
    """Read `spoken` aloud."""

    def then(self, later: "Orders") -> "Orders":
        """Join the orders of two steps. Both messages go in one box."""
        both = Orders._make(new or old for old, new in zip(self, later, strict=True))
        is_new = later.say not in self.say
        return both._replace(say=f"{self.say}\n\n{later.say}".strip() if is_new else self.say)


class ReadGames(NamedTuple):
    """Fetch the records: for an action that needs them, or else to bring the counts up to date."""

    action: NeedsGames | None = None


class AddGame(NamedTuple):
    """Write a record in that row of Games or, if the row is 0, under the last game."""

    record: Record
    row: int


class RenamePlayer(NamedTuple):
    old: str
    new: str


class DeleteRows(NamedTuple):
    rows: tuple[int, ...]


class ListPlayers(NamedTuple):
    """List the players that pupils have written."""


GamesChange = AddGame | RenamePlayer | DeleteRows
Effect = Search | ListPlayers | ReadGames | GamesChange


class Step(NamedTuple):
    """The result of one action."""

    match: Match
    orders: Orders = Orders()
    effects: tuple[Effect, ...] = ()
    """The loop carries out each effect, and its answer is the next action."""

    def also(self, *effects: Effect) -> "Step":
        """Return this step with more effects at the end."""
        return self._replace(effects=(*self.effects, *effects))

    def then(self, later: "Step") -> "Step":
        """Join two steps: the later match, with the orders and the effects of both."""
        return Step(later.match, self.orders.then(later.orders), self.effects + later.effects)

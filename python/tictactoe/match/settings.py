"""What the controls offer, and how a player's picks become the settings."""

from dataclasses import dataclass, replace

from tictactoe.game.base import SIDES
from tictactoe.game.levels import LADDER, LEVELS
from tictactoe.game.rules import RULES
from tictactoe.match import names

MARKS = (*SIDES, "★", "♥", "▲", "●", "■")
TWO_PLAYERS, PUZZLE = "Two players", "Puzzle"
RANDOM, ALTERNATE = "Random", "Alternate"
STARTERS = {names.default(player): player for player in (1, 2)}
OTHER_LEVELS = [level for level in LEVELS if level not in (*LADDER, "corners")]

CHOICES = {
    "Side": SIDES,
    "Mark1": MARKS,
    "Mark2": MARKS,
    "Mode": (names.COMPUTER, TWO_PLAYERS, PUZZLE),
    "Level": tuple(level.title() for level in (*LADDER, *OTHER_LEVELS)),
    "Starter": (RANDOM, *STARTERS, ALTERNATE),
    "Size": tuple(RULES),
}
"""Each control's captions. Its field in Settings has the same name, in lower case."""


@dataclass(frozen=True)
class Settings:
    side: str = SIDES[0]
    mark1: str = MARKS[0]
    mark2: str = MARKS[1]
    mode: str = CHOICES["Mode"][0]
    level: str = "Beginner"
    starter: str = CHOICES["Starter"][0]
    size: str = CHOICES["Size"][0]
    """The name of the rules, which the Board box shows."""
    name1: str = ""
    name2: str = ""

    @property
    def two_players(self) -> bool:
        return self.mode == TWO_PLAYERS

    def caption(self, control: str) -> str:
        return str(getattr(self, control.lower()))


def accept(old: Settings, picked: Settings) -> tuple[Settings, str]:
    """Return the settings after the player's changes, and the reason if a name was refused."""
    return _accept_names(old, _accept_marks(old, picked))


def _accept_marks(old: Settings, new: Settings) -> Settings:
    """Swap the marks if one player picks the other's. Side and a first mark of X or O agree."""
    if new.side != old.side:
        return replace(new, mark1=new.side, mark2="O" if new.side == "X" else "X")
    first_changed = new.mark1 != old.mark1
    if new.mark1 == new.mark2:
        new = replace(new, mark2=old.mark1) if first_changed else replace(new, mark1=old.mark2)
    if new.mark1 != old.mark1 and new.mark1 in SIDES:
        new = replace(new, side=new.mark1)
    return new


def _accept_names(old: Settings, new: Settings) -> tuple[Settings, str]:
    """Put back a name that is refused. Of two that clash, the one that was there first stays."""
    name1, name2 = new.name1.strip(), new.name2.strip()
    name2_stood_in_view = old.two_players and new.two_players and name2 == old.name2
    refusal1 = names.objection(name1, 1, taken=name2 if name2_stood_in_view else "")
    if refusal1:
        name1 = old.name1
    refusal2 = names.objection(name2, 2, taken=name1 if new.two_players else "")
    if refusal2:
        name2 = "" if names.objection(old.name2, 2, taken=name1) else old.name2
    return replace(new, name1=name1, name2=name2), refusal1 or refusal2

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
"""The choices in each control. A control's field in Settings has its name in lower case."""


@dataclass(frozen=True)
class Settings:
    """The values of the controls and the name boxes."""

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
        """Return the choice in the control with that name, such as "Level"."""
        return str(getattr(self, control.lower()))

    @property
    def as_shown(self) -> "Settings":
        """The values for the controls. Welcome shows no side beside a mark such as ★."""
        return self if self.mark1 in SIDES else replace(self, side="")

    def name(self, player: int) -> str:
        """Return the name in that player's box, or the default name if the box is empty."""
        name = self.name1 if player == 1 else self.name2
        is_repeat = player == 2 and names.key(name) == names.key(self.name1)  # While it is hidden.
        return name if name and not is_repeat else names.default(player)


def accept(old: Settings, picked: Settings) -> tuple[Settings, str]:
    """Return the settings after the player's changes, and the reason if a name was refused."""
    return _accept_names(old, _accept_marks(old, picked))


def _accept_marks(old: Settings, new: Settings) -> Settings:
    """Give X and O if a side was picked on Welcome. Swap the marks if one player picks the other's.

    Welcome shows no side while player 1 has another mark, so any side is then a new pick.
    """
    if new.side and (new.side != old.side or old.mark1 not in SIDES):
        return replace(new, mark1=new.side, mark2="O" if new.side == "X" else "X")
    new = replace(new, side=old.side)
    first_changed = new.mark1 != old.mark1
    if new.mark1 == new.mark2:
        new = replace(new, mark2=old.mark1) if first_changed else replace(new, mark1=old.mark2)
    if new.mark1 != old.mark1 and new.mark1 in SIDES:
        new = replace(new, side=new.mark1)
    return new


def _accept_names(old: Settings, new: Settings) -> tuple[Settings, str]:
    """Put back the old name if a new one is refused. If two names clash, the earlier one stays."""
    name1, name2 = new.name1.strip(), new.name2.strip()
    is_name2_in_use = old.two_players and new.two_players and name2 == old.name2
    refusal1 = names.objection(name1, 1, taken=name2 if is_name2_in_use else "")
    if refusal1:
        name1 = old.name1
    refusal2 = names.objection(name2, 2, taken=name1 if new.two_players else "")
    if refusal2:
        name2 = "" if names.objection(old.name2, 2, taken=name1) else old.name2
    return replace(new, name1=name1, name2=name2), refusal1 or refusal2

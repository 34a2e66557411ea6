"""What the controls offer, and how a player's picks become the settings."""

from dataclasses import dataclass, replace

from tictactoe.game.grid import LINE_LENGTHS
from tictactoe.game.levels import LEVELS
from tictactoe.match import names

SIDES = ("X", "O")
MARKS = (*SIDES, "★", "♥", "▲", "●", "■")
SIZES = {f"{size}x{size}": size for size in LINE_LENGTHS}
TWO_PLAYERS = "Two players"
RANDOM, ALTERNATE = "Random", "Alternate"
STARTERS = {names.default(player): player for player in (1, 2)}

CHOICES = {
    "Side": SIDES,
    "Mark1": MARKS,
    "Mark2": MARKS,
    "Mode": (names.COMPUTER, TWO_PLAYERS),
    "Level": tuple(level.title() for level in LEVELS if level != "corners"),
    "Starter": (RANDOM, *STARTERS, ALTERNATE),
    "Size": tuple(SIZES),
}
"""Each control's captions. Its field in Settings has the same name, in lower case."""


@dataclass(frozen=True)
class Settings:
    side: str = SIDES[0]
    mark1: str = MARKS[0]
    mark2: str = MARKS[1]
    mode: str = CHOICES["Mode"][0]
    level: str = CHOICES["Level"][0]
    starter: str = CHOICES["Starter"][0]
    size: str = CHOICES["Size"][0]
    name1: str = ""
    name2: str = ""

    @property
    def two_players(self) -> bool:
        return self.mode == TWO_PLAYERS

    def caption(self, control: str) -> str:
        return str(getattr(self, control.lower()))


def accept(old: Settings, picked: Settings) -> tuple[Settings, str]:
    """The settings after the player's changes, and the reason if a name was refused."""
    new = picked
    if new.mark1 == new.mark2:
        changed_first = new.mark1 != old.mark1
        new = replace(new, mark2=old.mark1) if changed_first else replace(new, mark1=old.mark2)
    if new.mark1 != old.mark1 and new.mark1 in SIDES:
        new = replace(new, side=new.mark1)

    name1, name2 = picked.name1.strip(), picked.name2.strip()
    # A name that was there first keeps its place, unless its box was hidden.
    shown = old.two_players and new.two_players
    first = names.objection(name1, 1, name2 if shown and name2 == old.name2 else "")
    name1 = old.name1 if first else name1
    second = names.objection(name2, 2, name1 if new.two_players else "")
    if second:
        name2 = "" if names.objection(old.name2, 2, name1) else old.name2
    return replace(new, name1=name1, name2=name2), first or second

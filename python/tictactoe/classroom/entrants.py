"""Reads the players that a command names, and gives each a name that no other has."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from tictactoe.classroom.finding import in_folder, name_of, not_python
from tictactoe.classroom.players import Player, own_files
from tictactoe.game.levels import LEVELS


def named(words: Iterable[str]) -> list[Player]:
    """Each word is a level, a file, a folder, or a name from the players' folder."""
    players = [player for word in words for player in _meant_by(word)]
    by_folder = [_after_its_folder(player, players) for player in players]
    return list(_numbered(by_folder))


def heading(word: str, player: Player) -> str:
    """Such as "ann/bot", if the word names a folder: it may well be the pupil's name."""
    folder = Path(word).expanduser().resolve()
    return f"{name_of(folder)}/{player.name}" if player.path and folder.is_dir() else player.name


def passed_over(words: Iterable[str]) -> list[str]:
    """A line for each folder that holds things which may be work, but cannot be run."""
    lines = []
    for folder in (Path(word).expanduser() for word in words if word.lower() not in LEVELS):
        if names := ", ".join(path.name for path in not_python(folder)):
            lines.append(f"Passed over in {folder}, since only a .py file can play: {names}")
    return lines


def _meant_by(word: str) -> list[Player]:
    path = Path(word).expanduser()
    if word.lower() in LEVELS:
        return [Player(word.lower(), level=word.lower())]
    if not path.exists() and Path(f"{path}.py").is_file() and word not in own_files():
        path = Path(f"{path}.py")
    if path.is_file():
        return [Player(name_of(path), path)]
    if path.is_dir():
        found = in_folder(path)
    else:
        found = {name: file for name, file in own_files().items() if word in (name, file.name)}
    if not found:
        known = ", ".join([*LEVELS, *own_files()])
        cure = f"Choose one of {known}, or a .py file or a folder that has some."
        raise ValueError(f"There is no player {word!r}. {cure}")
    return [Player(name, file) for name, file in found.items()]


def _after_its_folder(player: Player, players: list[Player]) -> Player:
    """Call ann/tictactoe.py and ben/tictactoe.py "ann" and "ben"."""
    if not player.path:
        return player
    own = player.path.resolve()
    namesakes = {p.path.resolve() for p in players if p.path and p.name == player.name} - {own}
    for folder in reversed(own.parents) if namesakes else ():
        if folder.name and not any(other.is_relative_to(folder) for other in namesakes):
            return player._replace(name=name_of(folder))
    return player


def _numbered(players: list[Player]) -> Iterator[Player]:
    """Call a second "expert" "expert 2"."""
    taken = set()
    for player in players:
        name, numbers = player.name, count(2)
        while name.casefold() in taken:
            name = f"{player.name} {next(numbers)}"
        taken.add(name.casefold())
        yield player._replace(name=name)

"""How far off the end is, under best play, from each position that one side can be sure to win.

A line of endings.txt has the marks of the side to move, a slash, those of the other side, and the
plies left. If they are odd, the side to move wins. One position stands for its eight images.
`python -m tictactoe.game.vanishing.endings` works the file out again.
"""

from functools import cache
from itertools import count
from pathlib import Path

from tictactoe.game.vanishing.position import VanishingPosition

PATH = Path(__file__).with_name("endings.txt")


def plies_left(position: VanishingPosition) -> int | None:
    """None if the game is a draw. A win counts only if it fits in the moves that are left."""
    plies = _table().get(key(position))
    return plies if plies is not None and plies <= position.moves_left else None


def key(position: VanishingPosition) -> str:
    return min(
        "/".join("".join(str(image[square]) for square in marks) for marks in position.sides)
        for image in position.grid.symmetries
    )


@cache
def _table() -> dict[str, int]:
    words = PATH.read_text(encoding="ascii").split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def solve() -> dict[str, int]:
    """Work back from the ends: minimax cannot start at the top of a game that goes in circles."""
    moves = _every_move()
    ends = {name: 0 for name, afters in moves.items() if not afters}
    for plies in count(1):
        unsolved = {name: afters for name, afters in moves.items() if name not in ends}
        if plies % 2:  # A win, if some move leaves the opponent lost.
            found = [n for n, afters in unsolved.items() if plies - 1 in map(ends.get, afters)]
        else:  # A loss, if every move leaves the opponent a win.
            found = [n for n, afters in unsolved.items() if all(ends.get(a, 0) % 2 for a in afters)]
        if not found:
            break
        ends |= dict.fromkeys(found, plies)
    return ends


def _every_move() -> dict[str, list[str]]:
    """Where the moves lead from each position. Every one is reached long before the limit."""
    moves: dict[str, list[str]] = {}
    layer = {key(VanishingPosition()): VanishingPosition()}
    while layer:
        reached: dict[str, VanishingPosition] = {}
        for name, position in layer.items():
            squares = () if position.outcome() else position.free
            afters = {key(after): after for after in map(position.play, squares)}
            moves[name] = list(afters)
            reached |= afters
        layer = {name: position for name, position in reached.items() if name not in moves}
    return moves


def text() -> str:
    return "".join(f"{name} {plies}\n" for name, plies in sorted(solve().items()))


if __name__ == "__main__":
    PATH.write_text(text(), encoding="ascii", newline="\n")

"""The distance to the end, under best play, of each position that one side can be sure to win.

Each line of endings.txt has the marks of the side to move, a slash, the marks of the other side,
and the number of plies left. If that number is odd, the side to move wins. One line stands for all
eight rotations and reflections. To write the file again, run
`python -m tictactoe.game.vanishing.endings`.
"""

from functools import cache
from itertools import count
from pathlib import Path

from tictactoe.game.vanishing_position import VanishingPosition

PATH = Path(__file__).with_name("endings.txt")


def plies_left(position: VanishingPosition) -> int | None:
    """Return the plies to the end, or None for a draw. A win must fit in the moves left."""
    plies = _table().get(key(position))
    return plies if plies is not None and plies <= position.moves_left else None


def key(position: VanishingPosition) -> str:
    """Return the position's name in the file, which its rotations and reflections share."""
    return min(
        "/".join("".join(str(image[square]) for square in marks) for marks in position.sides)
        for image in position.grid.symmetries
    )


@cache
def _table() -> dict[str, int]:
    words = PATH.read_text(encoding="ascii").split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def solve() -> dict[str, int]:
    """Work backwards from the finished games. Minimax would never end, since positions repeat."""
    moves = _every_move()
    ends = {name: 0 for name, following in moves.items() if not following}
    for plies in count(1):
        unsolved = [name for name in moves if name not in ends]
        if plies % 2:  # A position is won if some move leaves the opponent lost.
            found = [name for name in unsolved if plies - 1 in map(ends.get, moves[name])]
        else:  # A position is lost if every move leaves the opponent a win.
            found = [name for name in unsolved if all(ends.get(n, 0) % 2 for n in moves[name])]
        if not found:
            break
        ends |= dict.fromkeys(found, plies)
    return ends


def _every_move() -> dict[str, list[str]]:
    """Return the positions that each position leads to. All are reached well within 60 moves."""
    moves: dict[str, list[str]] = {}
    layer = {key(VanishingPosition()): VanishingPosition()}
    while layer:
        reached: dict[str, VanishingPosition] = {}
        for name, position in layer.items():
            squares = () if position.outcome() else position.free
            following = {key(after): after for after in map(position.play, squares)}
            moves[name] = list(following)
            reached |= following
        layer = {name: position for name, position in reached.items() if name not in moves}
    return moves


def text() -> str:
    """Return the text of endings.txt, worked out from the rules."""
    return "".join(f"{name} {plies}\n" for name, plies in sorted(solve().items()))


if __name__ == "__main__":
    PATH.write_text(text(), encoding="ascii", newline="\n")

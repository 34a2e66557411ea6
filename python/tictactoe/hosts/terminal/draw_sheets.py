"""The sheets as a terminal shows them."""

from collections.abc import Mapping, Sequence
from math import isqrt

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.text import Text

from tictactoe.game.grid import grid_of
from tictactoe.hosts.headless.workbook import EVENTS, NAME_BOXES, Workbook
from tictactoe.hosts.terminal import text_tables
from tictactoe.match.records import HEADERS
from tictactoe.workbook.layout import games, state
from tictactoe.workbook.layout.palette import DEFAULT_THEME, PAINTS, THEMES, Paint, Theme
from tictactoe.workbook.layout.play import OPTIONS
from tictactoe.workbook.render import play as view
from tictactoe.workbook.render.play import Tile

# A player's text is never markup, so a name such as [b] or :smile: prints as it is.
console = Console(markup=False, emoji=False, highlight=False)
SCORE = ("Score1", "Score2", "ScoreTied", "StreakTitle", "Streak")
NEARBY_GAMES = 5


def play_sheet(book: Workbook) -> RenderableType:
    match, read = book.match, book.read
    facts = [f"{match.mark(p)} {match.name(p)}, moves: {read(f'Moves{p}')}" for p in (1, 2)]
    facts += [
        str(read("Rule")),
        f"Level: {match.game.level}" if match.game.level else str(read("Mode")),
        f"Total moves: {read('TotalMoves')}, left: {read('MovesLeft')}",
        f"Next: {read('NextPlayer')}" if read("NextPlayer") else str(read("Banner")),
        ", ".join(f"{name} {read(name)}" for name in ("Played", "Won", "Lost", "Tied", "Solved")),
        "Score {} to {}, tied {}. {} {}".format(*map(read, SCORE)),
    ]
    tiles = view.tiles(match)
    width = max(5, *(len(tile.label) for tile in tiles))
    board = _board(tiles, THEMES.get(str(read("Colour")), DEFAULT_THEME), width)
    return Group("", Columns([board, "\n".join(facts)], padding=(0, 3)), str(read("Status")))


def games_sheet(book: Workbook) -> RenderableType:
    rows, current = book.games().rows, book.read("RecordRow")
    near = [row for row in rows if abs(row - int(current)) <= NEARBY_GAMES]
    listed = (("►" * (row == current), *rows[row][:7]) for row in near)
    listing = text_tables.columns([("", *HEADERS[:7]), *listed])
    painted = zip(map(book.read, games.SMALL_SQUARES), str(book.read("ReplayPaint")), strict=False)
    tiles = [Tile(str(mark), paint=games.REPLAY_PAINTS[letter]) for mark, letter in painted if mark]
    words = (str(book.read(name)) for name in ("RecordText", "RecordNote"))
    return Group(Group(listing, small_board(tiles)) if rows else "", *filter(None, words))


def standings_sheet(book: Workbook) -> RenderableType:
    return text_tables.standings_table(book.games().rows.values())


def message(words: str) -> RenderableType:
    return Text(f"» {words}", style="bold")


def help_text(mark_words: Mapping[str, str]) -> str:
    spelt = {mark: word for word, mark in mark_words.items() if not mark.isascii()}
    lines = [
        "A square:  b2",
        f"A button:  {', '.join(EVENTS).lower()}",
        "On Tree:   explore b2",
        "A choice:",
    ]
    for control, captions in state.LISTS.items():
        choices = " | ".join(spelt.get(caption, caption) for caption in captions)
        lines.append(f"  {OPTIONS.get(control, control):10} {choices}".lower())
    lines += [f"  {name.lower():10} any name" for name in NAME_BOXES]
    return "\n".join(lines)


def _colours(tile: Tile, theme: Theme = DEFAULT_THEME) -> str:
    style = PAINTS[tile.paint]
    return f"bold #{style.ink} on #{theme.tile if tile.paint == Paint.FREE else style.fill}"


def _board(tiles: Sequence[Tile], theme: Theme, width: int) -> Text:
    """Lit squares are in brackets too, so that they show without colour."""
    grid, frame = grid_of(isqrt(len(tiles))), f"white on #{theme.frame}"
    names = [grid.name(square) for square in grid.squares]
    board = Text(no_wrap=True)
    board.append(f"   {' '.join(n[0].center(width) for n in names[: grid.size])} ", frame)
    for square, tile in enumerate(tiles):
        if square % grid.size == 0:
            board.append("\n").append(f" {names[square][1]} ", frame)
        is_lit = tile.paint in (Paint.ONE_LIT, Paint.TWO_LIT)
        shown = f"[{tile.mark}]" if is_lit else tile.mark or tile.label or games.FREE
        board.append(shown.center(width), _colours(tile, theme)).append(" ", frame)
        if square % grid.size == grid.size - 1:
            board.append("\n").append(" " * (3 + grid.size * (width + 1)), frame)
    return board


def small_board(tiles: Sequence[Tile]) -> Text:
    size, board = isqrt(len(tiles)), Text()
    for square, tile in enumerate(tiles):
        board.append("\n" if square and square % size == 0 else "")
        board.append(f" {tile.mark or games.FREE} ", _colours(tile))
    return board

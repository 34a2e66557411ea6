"""Play, Games and Standings as a terminal shows them."""

from datetime import datetime

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.text import Text

from tictactoe.game.rules import RULES
from tictactoe.hosts.headless.workbook import Workbook
from tictactoe.hosts.terminal import text_tables
from tictactoe.hosts.terminal.draw_board import ruled_board, small_board
from tictactoe.match import ladder
from tictactoe.match.records import HEADERS
from tictactoe.workbook.layout.games import FREE
from tictactoe.workbook.layout.moves import listed
from tictactoe.workbook.layout.palette import DEFAULT_THEME, THEMES
from tictactoe.workbook.layout.standings import HABIT_KEYS, HABIT_LABELS
from tictactoe.workbook.render import games, play_moves, play_words, standings
from tictactoe.workbook.render.tiles import tiles
from tictactoe.xlsx.cell_io import CellValue

# A player's text is never markup, so a name such as [b] or :smile: prints as it is.
console = Console(markup=False, emoji=False, highlight=False)
NEARBY_GAMES = 5
"""How many rows of Games are listed above the current record, and how many below it."""
COLUMNS_LISTED = 8


def play_sheet(book: Workbook) -> RenderableType:
    match = book.match
    theme = THEMES.get(str(book.read("Colour")), DEFAULT_THEME)
    board = ruled_board(match.shown.position, tiles(match), theme)
    status = str(book.read("Status"))
    for repeated in book.messages:  # These are printed next, so Status need not repeat them.
        status = " ".join(status.replace(repeated, "").split())
    entries = (" ".join(play_moves.entry(match, ply).split()) for ply in listed(match))
    moves = [f"Moves: {'   '.join(entries)}"] if match.review else []
    return Group("", Columns([board, "\n".join(_facts(book))], padding=(0, 2)), *moves, status)


def games_sheet(book: Workbook) -> RenderableType:
    table, current = book.games().games, book.match.cursor.row
    view = games.view_of(book.match, table)
    sentences = filter(None, (view.text, view.warning))
    if current not in table.rows:
        return Group(*sentences)
    lines: list[tuple[CellValue, ...]] = [("", *HEADERS[:COLUMNS_LISTED])]
    for row, record in table.rows.items():
        if abs(row - current) <= NEARBY_GAMES:
            if isinstance(record.date, datetime):  # With the time, it would not fit in 80 columns.
                record = record._replace(date=record.date.date().isoformat())
            lines.append(("►" if row == current else "", *record[:COLUMNS_LISTED]))
    listing = Text(text_tables.columns(lines), no_wrap=True, overflow="ellipsis")
    return Group(listing, small_board(view.board), *sentences)


def standings_sheet(book: Workbook) -> RenderableType:
    records = book.games().rows.values()
    table, work = text_tables.standings_table(records), _what_to_work_on(book)
    if book.read("FirstSheet"):  # It is a tournament's workbook, where nobody climbs a ladder.
        return Group(table, "", work)
    passed = ladder.passed(records, book.match.name(1))
    rows = [("Board", *ladder.RUNGS)]
    for board in RULES:
        labels = (standings.rung_label(passed, board, level) for level in ladder.RUNGS)
        rows.append((board, *(label.replace(standings.PLAY, FREE) for label in labels)))
    form = [f"{book.read('FormChartNote')}.", ""] if book.match.tally.played > 1 else []
    return Group(
        table,
        "",
        standings.ladder_title(book.match),
        text_tables.columns(rows),
        f"{standings.goal_text(passed)}.",
        "",
        *form,
        work,
    )


def message(text: str) -> RenderableType:
    return Text(f"» {text}", style="bold")


def _what_to_work_on(book: Workbook) -> RenderableType:
    """Return the advice and the mistakes of each kind, as the sheet shows them."""
    advice = str(book.read("Advice"))
    if not book.read("CommonestHabit"):
        return advice
    rows = [("What to work on", "Times", "To review the latest, type")]
    for kind, key in HABIT_KEYS.items():
        if book.read(f"{key}_Link"):
            times = str(book.read(f"{key}_Count")).split()[-1]
            rows.append((HABIT_LABELS[kind], times, f"example {kind}"))
    return Group(text_tables.columns(rows), advice)


def _facts(book: Workbook) -> list[str]:
    """Return the lines that are printed beside the board."""
    match, read = book.match, book.read
    game = match.shown
    facts = [str(read("Rule"))]
    if match.review:
        facts += [match.review.title, "Type previous move, next move,"]
        return [*facts, "next mistake, play from here or back", *play_words.regions_won(match)]
    facts += [f"{match.mark(p)} {match.name(p)}, moves: {read(f'Moves{p}')}" for p in (1, 2)]
    facts.append(str(read("Banner")) if game.is_over else f"Next: {read('NextPlayer')}")
    if not game.win_in:
        facts.append(f"Level: {game.level}" if game.level else "Two players")
        facts.append(f"Score {read('Score1')} to {read('Score2')}, tied {read('ScoreTied')}")
        facts.append(", ".join(f"{n} {read(n)}" for n in ("Played", "Won", "Lost", "Tied")))
    facts += play_words.regions_won(match)
    facts += filter(None, (str(read("Helped")), str(read("NextGame"))))
    if match.next_rung:
        facts.append("Type next level, or play again")
    return facts

"""Games as people leave it: each way gives the same counts, and loses nothing of theirs."""

import os
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, partial
from itertools import chain
from pathlib import Path
from unittest import mock

import pytest
import xlwings as xw
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.styles import Font

from harness.workbooks import (
    FIRST_WINS,
    HEADER_ROW,
    clicks,
    edited,
    play_game,
    read,
    records,
    unprotected_document,
)
from tests.sampling import sampled
from tictactoe.builder.game_sheets import new_book
from tictactoe.hosts.headless import Workbook
from tictactoe.loop import GamesError
from tictactoe.match.records import HEADERS, Record
from tictactoe.storage.typed_dates import typed_date
from tictactoe.workbook.games.parser import read_table
from tictactoe.workbook.games.sheet import GamesSheet
from tictactoe.workbook.layout.pieces import cells_in
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.engine.impls import become_caller

LAST = HEADER_ROW + 3
ANNS_WIN = Record(1, "", "Ann", "Bob", "Ann", 5, "", "3x3", "Ann", "a1 a2 b1 b2 c1", marks="X O")
TEXT_FIELDS = [name for name in Record._fields if name not in ("number", "date", "total_moves")]


def rows(book):
    return [
        found
        for row in book._document.lines("Games").values()
        if (found := list(filter(None, row)))
    ]


def table(page):
    return page[f"A{HEADER_ROW + 1}:J{LAST}"]


def sorted_backwards(page):
    values = [[cell.value for cell in row] for row in table(page)]
    for row, new in zip(table(page), reversed(values), strict=True):
        for cell, value in zip(row, new, strict=True):
            cell.value = value


def filtered(page):
    page.auto_filter.add_filter_column(4, ["Ann"])
    page.row_dimensions[LAST].hidden = page.row_dimensions[LAST - 1].hidden = True


def blank_rows(page):
    page.insert_rows(LAST, 2)


def moved_column(page):
    page.move_range(f"E{HEADER_ROW}:E{LAST}", cols=7)
    page.move_range(f"A{HEADER_ROW}:A{LAST}", cols=4)


def own_column(page):
    page.insert_cols(4)
    for row in range(HEADER_ROW, LAST + 2):
        page.cell(row, 4, f"mine {row}")


def loose_headers(page):
    for cell in page[HEADER_ROW][:10]:
        cell.value = f" {cell.value.upper().replace('R ', 'R')}\xa0"


def title_row(page):
    page.insert_rows(HEADER_ROW)
    page.cell(HEADER_ROW, 1, "mine: Winner takes all")


def only_the_table(page):
    page.delete_rows(1, HEADER_ROW - 1)


def total_and_note(page):
    page.cell(LAST + 1, 1, "mine: total")
    page.cell(LAST + 1, 6, f"=SUM(F{HEADER_ROW + 1}:F{LAST})")
    page.cell(LAST + 3, 3, "mine: a note")


def retyped(page):
    for row, date in zip(table(page), ("25/12/2026", "Christmas", 46000.5), strict=True):
        row[0].value, row[1].value, row[5].value = f" {row[0].value}", date, f"{row[5].value}.0"
        row[4].value = f"{row[4].value.lower()} "


def typed_by_hand(page):
    for cell in table(page)[1]:
        cell.value = cell.value if 3 <= cell.column <= 5 else None


@pytest.mark.parametrize(
    "edit",
    [
        *sampled([moved_column, sorted_backwards, filtered, blank_rows, own_column, loose_headers]),
        *sampled([total_and_note, title_row, only_the_table, retyped, typed_by_hand]),
    ],
)
def test_the_counts_hold_and_the_next_game_lands_in_the_right_columns(played, edit):
    with edited(played) as file:
        edit(file["Games"])
    book = Workbook(played)
    before = rows(book)
    book.press("OK")
    assert read(book, "Played Won Lost Tied") == (3, 1, 1, 1)
    play_game(book)
    new = records(book)[-1]
    assert (new.number, *new[2:10]) == (
        4,
        "Ann",
        "Bob",
        "Ann",
        5,
        "",
        "3x3",
        "Ann",
        "a1 a2 b1 b2 c1",
    )
    assert book.messages == ["Ann wins in 5 moves."]
    assert [row for row in before if row not in rows(book)] == []


def test_deleting_a_game_keeps_the_players_cells_and_formulas_with_their_rows(played):
    with edited(played) as file:
        own_column(page := file["Games"])
        page.cell(LAST + 2, 7, f"=SUM(G{HEADER_ROW + 1}:G{LAST})")
        page.cell(LAST, 4).font = Font(size=22)
        file.create_sheet("Mine")["A1"] = f'=Games!D{LAST}&"D{LAST}"&D{LAST}'
    with Workbook(played) as book:
        book.press("First")
        book.press("Delete", answer="yes")
    file = load_workbook(played)
    page = file["Games"]
    assert (page.cell(LAST - 1, 1).value, page.cell(LAST - 1, 4).value) == (3, f"mine {LAST}")
    assert page.cell(LAST - 1, 4).font.size == 22
    assert page.cell(LAST + 1, 7).value == f"=SUM(G{HEADER_ROW + 1}:G{LAST - 1})"
    assert file["Mine"]["A1"].value == f'=Games!D{LAST - 1}&"D{LAST}"&D{LAST}'


def test_a_row_that_makes_no_sense_is_kept_left_out_and_named(played):
    with edited(played) as file:
        file["Games"].cell(LAST, 5).value = "Eve"
    book = Workbook(played)
    play_game(book)
    assert (book.read("Played"), book.read("Record")) == (3, 4)
    book.press("Clear", answer="yes")
    assert f'row {HEADER_ROW + 1} (it begins "3", and its Winner is not' in book.read("RecordNote")


@pytest.mark.parametrize("missing", sampled(["Games", "Winner"]))
def test_without_the_sheet_or_a_header_a_finished_game_waits_until_it_is_back(played, missing):
    def rename(old, new):
        with edited(played) as file:
            if missing == "Games":
                file[old].title = new
            else:
                file["Games"].cell(HEADER_ROW, 5).value = new

    rename(missing, "Other")
    with Workbook(played) as book:
        play_game(book)
        play_game(book)
    assert missing in book.messages[-1] and "The finished game is kept" in book.messages[-1]
    rename("Other", missing)
    book = Workbook(played)
    book.press("OK")
    book.press("Back")
    assert [record.number for record in records(book)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("25.12.2026 14:30", "2026-12-25 14:30:00"),
        ("12/25/2026", "2026-12-25 00:00:00"),
        ("Dec 25, 2026", "2026-12-25 00:00:00"),
        ("25-Dec-2026", "2026-12-25 00:00:00"),
        (46381.5, "2026-12-25 12:00:00"),
        ("2026-01-02", "2026-01-02 00:00:00"),
        ("Friday 25 December 2026 2:30 pm", "2026-12-25 14:30:00"),
        *((unclear, unclear) for unclear in ("01/02/2026", "25 Dec", "May 2026", "7", "round 3")),
    ],
)
def test_a_retyped_date_is_read_unless_it_could_be_two_dates(typed, date):
    [record] = read_table({1: HEADERS, 2: [1.0, typed, "A", "B", "a"]}).rows.values()
    assert str(typed_date(typed) if record.date == typed else record.date) == date


def test_dates_that_are_blank_or_have_no_digits_are_not_tried_in_every_format():
    lines = {n: [n, date, "A", "B", "A"] for n, date in enumerate([None, " ", "at lunch"], 2)}
    with mock.patch("_strptime._strptime", side_effect=ValueError) as strptime:
        table = read_table({1: HEADERS, **lines})
    assert [record.date for record in table.rows.values()] == ["", "", "at lunch"]
    assert not strptime.called


@contextmanager
def writing_games_by(write_cells):
    """Have that function stand between Python and Games. It is given the real way to write."""

    def write(document, sheet, first, rows, real=FileDocument.write):
        if sheet == "Games":
            write_cells(partial(real, document, sheet), first, rows)
        else:
            real(document, sheet, first, rows)

    with mock.patch.object(FileDocument, "write", write):
        yield


def under_a_filter(hidden, write, first, rows):
    """Excel gives a block only to the visible cells, and starts it again after a hidden one."""
    values, place = list(chain(*rows)), 0
    for cell in cells_in(first, (first[0] + len(rows) - 1, first[1] + len(rows[0]) - 1)):
        if len(values) == 1 or not hidden(cell):
            write(cell, [[values[place]]])
        place = 0 if hidden(cell) else place + 1


@pytest.mark.parametrize("column", range(1, len(HEADERS) + 1))
def test_under_a_filter_a_game_lands_right_whichever_column_is_hidden(pair, column):
    with writing_games_by(partial(under_a_filter, lambda cell: cell[1] == column)):
        clicks(pair, FIRST_WINS)
    [record] = records(pair)
    assert record._replace(date="") == ANNS_WIN
    assert isinstance(record.date, datetime) and pair.messages == ["Ann wins in 5 moves."]


def test_if_a_block_is_refused_the_game_is_written_cell_by_cell(pair):
    def write_single_cells(write, first, rows):
        [[raw]] = rows
        write(first, [[raw]])

    with writing_games_by(write_single_cells):
        clicks(pair, FIRST_WINS)
    assert [record._replace(date="") for record in records(pair)] == [ANNS_WIN]


@pytest.mark.parametrize("is_silent", [False, True], ids=["Windows", "Mac"])
@pytest.mark.parametrize("locked", [1, 2, 5, 10])
def test_one_locked_cell_leaves_no_part_of_the_game_and_it_is_recorded_once_later(
    pair, locked, is_silent
):
    def write_unlocked(write, first, rows):
        for column, value in enumerate(rows[0], first[1]):
            if column != locked:
                write((first[0], column), [[value]])
            elif not is_silent:
                raise PermissionError

    before = rows(pair)
    with writing_games_by(write_unlocked):
        clicks(pair, FIRST_WINS)
        pair.press("Games")
    assert "The finished game is kept" in pair.messages[-1] and rows(pair) == before
    pair.press("Back")
    pair.press("Games")
    assert [record.number for record in records(pair)] == [1]


@pytest.mark.parametrize(("changed", "winners"), [("'ANN", ["Ann"]), ("'?", [])])
def test_a_game_whose_winner_a_macro_changes_is_kept_only_if_it_still_counts(
    pair, changed, winners
):
    def write_changed(write, first, rows):
        cells = enumerate(rows[0], first[1])
        write(first, [[changed if raw and column == 5 else raw for column, raw in cells]])

    with writing_games_by(write_changed):
        clicks(pair, FIRST_WINS)
        pair.press("Games")
    assert [record.winner for record in records(pair)] == winners
    assert len(pair.match.waiting) == 1 - len(winners) and not pair.games().strays


AWKWARD = st.sampled_from([*" \t\n\xa0'=_\x00\ud800\ufeff李ß", "_x0041_", "007", "TRUE", "Draw"])
FIELDS = st.lists(AWKWARD | st.text(max_size=2), max_size=3).map("".join) | st.just("x" * 40_000)


@pytest.mark.long
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.builds(Record, **dict.fromkeys(TEXT_FIELDS, FIELDS), date=st.just(datetime(2026, 1, 2))))
def test_a_game_is_written_exactly_once_whatever_its_fields_contain(record):
    become_caller(document := FileDocument(Book(new_workbook())))
    sheet, added = GamesSheet(xw.Book.caller().sheets, False, pytest.fail), []
    for number in (1, 2):
        with suppress(GamesError):  # A record without two players is no game, and is taken back.
            added.append(sheet.add(record._replace(number=number), 0))
    table = read_table(FileDocument(Book(document.book.content())).lines("Games"))
    assert not table.strays and added in ([], [HEADER_ROW + 1, HEADER_ROW + 2])
    assert table.rows == sheet.read().rows and list(table.rows) == added


@cache
def new_workbook():
    return new_book().content()


def test_a_text_is_written_without_control_characters_and_cut_to_what_a_block_can_take():
    become_caller(document := FileDocument(Book(new_workbook())))
    sheet = GamesSheet(xw.Book.caller().sheets, False, pytest.fail)
    row = sheet.add(ANNS_WIN._replace(level=" a\x07b\u202ec\n", note="n" * 9000), 0)
    cells = dict(zip(HEADERS, document.lines("Games")[row], strict=True))
    assert (cells["Level"], cells["Note"]) == ("a b c", "n" * 8000)


def rename(path, old, new):
    become_caller(document := unprotected_document(path))
    (sheet := GamesSheet(xw.Book.caller().sheets, False, pytest.fail)).rename(old, new)
    answer = sheet.read()
    assert answer.rows == read_table(document.lines("Games")).rows
    return answer, document


@pytest.mark.parametrize("hidden_row", sampled([HEADER_ROW + 2, 0]))
def test_renaming_changes_that_players_cells_even_under_a_filter_and_no_others(played, hidden_row):
    with edited(played) as file:
        file["Games"].cell(LAST, 12, "Ann")
        file["Games"].cell(LAST, 9, f"=C{LAST}")
    before = records(Workbook(played))
    with writing_games_by(partial(under_a_filter, lambda cell: cell[0] == hidden_row)):
        answer, document = rename(played, "ANN", "007")
    assert [record[2:5] for record in answer.rows.values()] == [
        ("007", "Bob", winner) for winner in ("007", "Bob", "Draw")
    ]
    assert [record.moves for record in answer.rows.values()] == [r.moves for r in before]
    assert answer.rows[LAST - 1].started == "007"
    assert document.formulas("Games", (LAST, 9), (LAST, 12))[0][::3] == [f"=C{LAST}", "Ann"]


def test_renaming_leaves_games_against_the_new_name_and_reports_a_refusal(played):
    before = Workbook(played).games().rows
    assert rename(played, "Ann", "bob")[0].rows == before
    with writing_games_by(lambda *_: None), pytest.raises(GamesError, match="did not take"):
        rename(played, "Ann", "Cy")


def test_a_game_against_a_file_with_a_space_before_its_extension_is_recorded_once(path):
    (folder := Path(os.environ["TICTACTOE_PLAYERS"])).mkdir(exist_ok=True)
    (folder / "ann .py").write_text("def move(position):\n    return position.free[0]\n")
    book = Workbook(path, seed=1)
    for line in ("who starts player 1", "ok", "level ann", "a3", "b3", "c3", "games", "back"):
        book.type("Command", line)
    assert book.match.game.level == "ann " and book.match.waiting == ()
    assert [(record.level, record.winner) for record in records(book)] == [("ann", "Player 1")]

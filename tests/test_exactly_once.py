"""Each read and each write of an event fails in turn, and the player plays on.

An ordinary error can be caught. A Python that is killed gets no further, and makes no callback.
"""

from contextlib import contextmanager, suppress
from itertools import count
from unittest import mock

import pytest

from harness.workbooks import FIRST_WINS, HEADER_ROW, clicks, edited, play_game, read, records
from tests.sampling import sampled
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.state import failure_log
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.engine.impls import RangeImpl


class Killed(BaseException):
    pass


ERRORS = pytest.mark.parametrize("error", sampled([Killed, ZeroDivisionError]))


@contextmanager
def failing(number, error, is_after=False):
    """Make that call to the workbook raise. Yields a list that has an item once it has."""
    calls, raised = count(), []

    def wrapped(method):
        def call(*arguments, **named):
            if raised and error is Killed:
                raise Killed
            if next(calls) != number:
                return method(*arguments, **named)
            if is_after:
                method(*arguments, **named)
            raised.append(True)
            raise error("injected")

        return call

    methods = {name: wrapped(getattr(RangeImpl, name)) for name in ("read", "write", "delete")}
    with mock.patch.multiple(RangeImpl, **methods), suppress(Killed):
        yield raised


def after_each_failure(path, action, error):
    """Yield the workbook after the action, once for each call that can fail before or after it."""
    for number in count():
        for is_after in (False, True):
            book = Workbook(path)
            with mock.patch.object(book, "save"):
                with failing(number, error, is_after) as raised:
                    action(book)
                if not raised:
                    assert number >= 4
                    return
                yield book


@pytest.fixture
def last_click(pair):
    """Ann has won one game, and is one click from winning another with the same moves."""
    clicks(pair, FIRST_WINS)
    play_game(pair, FIRST_WINS[:-1])
    pair.save()
    return pair.path


@pytest.mark.parametrize("error", [Killed, ZeroDivisionError])
def test_a_game_is_recorded_once_whichever_call_of_its_last_click_fails(last_click, error):
    for book in after_each_failure(last_click, lambda book: book.click(2), error):
        book.click(2)
        if book.match.waiting:
            assert "could not be" in " ".join(book.messages) and log_of(book)
            book.press("Games")
        assert [(game.number, game.winner) for game in records(book)] == [(1, "Ann"), (2, "Ann")]
        assert read(book, "Won Score1") == (2, 2) and not book.games().strays


def test_a_game_whose_row_is_written_in_two_parts_is_completed(last_click):
    with edited(last_click) as file:
        file["Games"].insert_cols(5)
    Workbook(last_click).save()  # Otherwise each opening would put the controls back.
    for book in after_each_failure(last_click, lambda book: book.click(2), Killed):
        book.click(2)
        assert [game.moves for game in records(book)] == ["a1 a2 b1 b2 c1"] * 2
        assert not book.games().strays


@ERRORS
@pytest.mark.parametrize(("button", "left"), [("Delete", [1, 2]), ("Clear", [])])
def test_a_deletion_happens_once_or_not_at_all_and_the_counts_follow(played, error, button, left):
    outcomes = set()
    for book in after_each_failure(played, lambda book: book.press(button, answer="yes"), error):
        book.click(0)
        numbers = [game.number for game in records(book)]
        assert numbers in ([1, 2, 3], left) and book.read("Played") == len(numbers)
        outcomes.add(len(numbers))
    assert outcomes == {3, len(left)}


@ERRORS
def test_renaming_is_finished_or_not_begun(book, error):
    book.pick("Starter", "Player 1")
    book.pick("Mode", "Two players")
    for _ in range(2):
        play_game(book)
    outcomes = set()
    for after in after_each_failure(book.path, lambda b: b.type("Name1", "Ann", "yes"), error):
        after.press("Games")
        [names] = {(game.player1, game.winner, game.started) for game in records(after)}
        assert len(records(after)) == 2 and after.read("Won") == (2 if "Ann" in names else 0)
        outcomes.add(names)
    assert outcomes == {("Ann",) * 3, ("Player 1",) * 3}


def test_a_game_that_was_typed_in_meanwhile_keeps_its_row_and_its_number(last_click):
    with Workbook(last_click) as book, writes_to_games(mock.Mock(side_effect=OSError)):
        book.click(2)
    with edited(last_click) as file:
        for column, value in ((1, 2), (3, "Cy"), (4, "Di"), (5, "Di")):
            file["Games"].cell(HEADER_ROW + 2, column, value)
    (book := Workbook(last_click)).press("Games")
    assert [(g.number, g.winner) for g in records(book)] == [(1, "Ann"), (2, "Di"), (3, "Ann")]


def writes_to_games(replacement):
    def write(document, sheet, *rest, write=FileDocument.write):
        (replacement if sheet == "Games" else write)(document, sheet, *rest)

    return mock.patch.object(FileDocument, "write", write)


def log_of(book):
    return failure_log.entries(book._document.read("State", failure_log.FIRST, failure_log.LAST))


@pytest.mark.parametrize(
    ("write", "cause", "logged"),
    [
        (lambda *_: 1 / 0, "could not be recorded (ZeroDivisionError: division by zero).", 1),
        (lambda *_: None, "did not take what was written to it.", 0),
    ],
)
def test_a_failure_to_record_is_not_blamed_on_protection(last_click, write, cause, logged):
    book = Workbook(last_click)
    with writes_to_games(write):
        book.click(2)
    assert f"{cause} The finished game is kept" in book.messages[-1]
    assert "rotect" not in book.messages[-1] and len(records(book)) == 1
    assert ["ZeroDivisionError" in entry for entry in log_of(book)] == [True] * logged
    book.press("Games")
    book.press("Back")
    assert (len(records(book)), book.read("Won")) == (2, 2)

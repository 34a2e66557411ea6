"""Lines typed in a sheet's box."""

import pytest

from harness.workbooks import FIRST_WINS, clicks, flat, read, records
from tictactoe.hosts.headless import Workbook
from tictactoe.match.actions import Click
from tictactoe.match.event import Event
from tictactoe.match.match_state import Match
from tictactoe.workbook.input.commands import BadCommand, Entry, Say, help_text, parse
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.layout.state import LISTS


def typed(book, *lines, box="Command"):
    for line in lines:
        book.type(box, line)
    return book.read("Status")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("B 2", Click(4)),
        ("LEVEL   expert", Entry("Level", "Expert")),
        ("who  starts player 2", Entry("Starter", "Player 2")),
        ("color high contrast", Entry("Colour", "High contrast")),
        ("mark1 Star", Entry("Mark1", "★")),
        ("name1 Ann  van Dijk", Entry("Name1", "Ann  van Dijk")),
        ("Player 1's name star", Entry("Name1", "star")),
        ("name1", Entry("Name1", "")),
        ("o", Entry("Side", "O")),
        ("name Ann", Entry("Name1", "Ann")),
        ("Name 1 Ann", Entry("Name1", "Ann")),
        (" Ultimate", Entry("Size", "Ultimate")),
        ("4 \N{MULTIPLICATION SIGN} 4", Entry("Size", "4x4")),
        ("board 5", Entry("Size", "5x5")),
        ("EXPERT", Entry("Level", "Expert")),
        ("random", Entry("Level", "Random")),
        ("two players", Entry("Mode", "Two players")),
        ("who starts computer", Entry("Starter", "Player 2")),
        ("games", Event.GAMES),
        ("review", Event.REVIEW),
        ("previous move", Event.PREVIOUS_MOVE),
        ("next move", Event.NEXT_MOVE),
        ("play from here", Event.PLAY_FROM_HERE),
        ("speak on", Event.SPEAK),
        ("games", Event.GAMES),
        ("pop-ups off", Event.POP_UPS),
        ("values on", Event.VALUES),
        ("values off", Say("Values: off already.")),
    ],
)
def test_a_line_is_taken_in_any_letter_case_and_spacing(line, command):
    found = parse(line, Match())
    assert (type(found), found) == (type(command), command)


def test_every_caption_that_can_be_seen_is_taken_and_help_lists_every_button_and_choice():
    for shape in (shape for sheet in VISIBLE for shape in sheet.shapes if shape.button):
        assert parse(shape.caption, Match()).caption == shape.button.caption
        assert shape.button.caption.lower() in f"ok {help_text()}"
    assert all(
        c.lower() in help_text() for choices in LISTS.values() for c in choices if c.isascii()
    )
    assert "with on or off: speak, pop-ups, values, puzzles, prune" in help_text()
    assert len(help_text()) < 1000  # A Mac's box shows no more.


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("d4", "not a square from a1 to c3"),
        ("4", "not a square from a1 to c3"),
        ("level genius", "Random, Beginner"),
        ("colour", r"Which Colour\? Choose from: Midnight"),
        ("name2 Bob", "Name2 is hidden while Opponent is Computer"),
        ("explore z9", "Choose from: a1"),
        ("x" * 999, "or a command"),
    ],
)
def test_a_bad_line_gets_the_cause_and_advice(line, words):
    with pytest.raises(BadCommand, match=words) as error:
        parse(line, Match())
    assert len(str(error.value)) < 200


def test_a_whole_game_is_played_by_typing_and_each_reply_is_there_for_a_screen_reader(book):
    typed(book, "who starts player 1", "opponent two players", "name1 Ann", "mark2 heart", "a1")
    assert read(book, "OrderSpoken Command") == ("Ann played a1. Player 2 to play.", "")
    assert typed(book, "colour ocean") == "Colour: Ocean." and book.read("Colour") == "Ocean"
    assert book.read("OrderSpoken") == "Colour: Ocean. The last move was a1. Player 2 to play."
    assert typed(book, "a2", "b1", "b2", "read") == (
        "Three in a row. X has a1, b1. ♥ has a2, b2. X may play c1, c2, a3, b3, c3."
    )
    assert typed(book, "c1", "read").endswith("♥ has a2, b2. X has won.")
    typed(book, "play again")
    assert (flat(book), [record.winner for record in records(book)]) == ("." * 9, ["Ann"])


@pytest.mark.parametrize("line", ["=1+1", "007", "'quoted", "1/2"])
def test_what_is_typed_stays_text(book, line):
    assert typed(book, line).startswith(f"{line!r} is not a square")
    typed(book, f"name1 {line}")
    assert book.read("Name1") == line


def test_a_line_opens_the_sheet_that_it_is_about_and_away_from_play_a_mistake_gets_a_box(played):
    book = Workbook(played)
    seen = [typed(book, line) and book.sheet for line in ("tree", "first", "standings", "hint")]
    assert seen == ["Tree", "Games", "Standings", "Play"]
    typed(book, "next", box="GamesCommand")
    assert book.read("OrderSpoken") == "Ann against Bob. Showing game 2. Bob won. Ann is X."
    typed(book, "nonsense", box="GamesCommand")
    assert book.sheet == "Games" and book.messages[-1].startswith("'nonsense' is not")
    typed(book, "a1", box="GamesCommand")
    assert (book.sheet, flat(book)) == ("Play", "O...X....")


def test_a_line_that_asks_is_sent_again_with_the_answer_and_clear_keeps_a_backup(played):
    book = Workbook(played)
    book.type("Command", "clear", answer="no")
    assert len(records(book)) == 3
    book.type("Command", "clear", answer="yes")
    [backup] = played.parent.glob("*backup*")
    assert (records(book), len(records(Workbook(backup)))) == ([], 3)


def test_pop_ups_stay_off_in_the_saved_file_but_help_still_gets_its_box(pair):
    typed(pair, "pop-ups off")
    pair.save()
    book = Workbook(pair.path)
    clicks(book, FIRST_WINS)
    typed(book, "help")
    assert book.messages == [help_text()]


@pytest.mark.parametrize("line", ["report", "look back", "step back", "step on"])
def test_a_caption_of_an_earlier_release_is_an_unknown_line(book, line):
    assert "is not a square from a1 to c3, or a command" in typed(book, line)

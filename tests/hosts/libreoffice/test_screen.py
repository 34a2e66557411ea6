"""What LibreOffice shows is true, and both the mouse and the keyboard reach all of it."""

import sys
from random import Random

import pytest

from harness.desktop import until
from harness.workbooks import FIRST_WINS, HEADER_ROW, clicks, fill, flat, records, two_players
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.input.decode import TABS
from tictactoe.workbook.layout import play, welcome
from tictactoe.workbook.layout.palette import CREAM, GOLD, RED, THEMES, WELL, WHITE

LEAD_AWAY = ("New game", "Review", "Puzzles", "Play from here", "Undo", "Pop-ups")
HOLD_WHILE_THINKING = """
import pathlib, time
from tictactoe.workbook.screen import Screen
def hold(screen, match, show=Screen.show_thinking, sign=pathlib.Path({!r})):
    show(screen, match)
    if sign.exists():
        sign.write_text("thinking")
        while sign.exists():
            time.sleep(0.02)
Screen.show_thinking = hold
"""


@pytest.fixture
def sign(start, tmp_path):
    """While this file exists, Python waits at "Thinking…". A test that fails must let it go on."""
    yield tmp_path / "sign"
    (tmp_path / "sign").unlink(missing_ok=True)


def corner_colour(player, cells):
    """Return a function that reads the fill of some cells, away from the text in their middle."""
    x, y = player.point(cells, share=0.1)
    return lambda: player.colour_at(x, y)


def test_a_whole_session_with_no_mouse(start, path):
    player = start(path)
    player.enter("")
    player.dismiss()
    player.x("key", "Return", "Left", "Up", "Home")  # None of them leads anywhere.
    for line in ("pop-ups off", "opponent two players", "who starts player 1", "name1 =1+1"):
        player.enter(line)
    player.enter("=1+1")
    assert player.read("Status").startswith("'=1+1' is not a square")
    for line in ("b2", "tree", "explore a1", "prune", "back", "a1", "b1", "a2", "b3"):
        player.enter(line)
    assert (player.board(), player.shown_lines()) == ("OX.OX..X.", ["LineDown"])

    player.enter("games")
    player.enter("replay")
    assert player.sheet == "Games" and "Move 1 of 5" in player.read("RecordText")
    player.enter("standings")
    player.enter("games")
    player.enter("clear")
    player.dismiss("alt+y")
    until(lambda: not records(Workbook(path)))
    player.enter("back")
    player.enter("play again")
    player.enter("c3")
    player.enter("quit")
    player.dismiss("alt+y")
    assert player.process.wait(90) == 0 and flat(Workbook(path)) == "........X"
    [game] = records(Workbook(path.with_stem("game (backup 1)")))
    assert game.winner == "=1+1"


@pytest.mark.long
def test_the_middle_of_everything_that_looks_clickable_answers(start, path):
    with Workbook(path, seed=1) as book:
        clicks(two_players(book), FIRST_WINS)
        book.press("Pop-ups")
    player = start(path)
    for side, other in ("OX", "XO", "OX"):
        tile = player.box(welcome.TILES["XO".index(side)])
        player.tap(player.shape("SideX") if side == "X" else tile)
        until(lambda tile=tile: corner_colour(player, tile)() == RED)
        assert [player.shape(f"Side{mark}").Control.State for mark in (side, other)] == [1, 0]
    player.enter("")  # The radio button has not kept the keys.
    player.click(4)
    until(lambda: corner_colour(player, player.square(4))() == RED)
    assert player.board() == "....O...."

    player.enter("undo")
    for square in FIRST_WINS:
        player.click(square)
    player.answered(lambda: player.tap(player.shape("LineAcross")))
    assert player.read("Status").startswith("The game is over")
    pressed = set()
    for caption in ("Review", "Back", "Tree", "Back", "Games", "Standings", "Back", "New game"):
        player.press(caption)
        for shape in player.buttons():
            leads_away = shape.button in TABS.values() or shape.button.caption in LEAD_AWAY
            if not leads_away and (player.sheet, shape.name) not in pressed:
                pressed.add((player.sheet, shape.name))
                player.answered(lambda shape=shape: player.tap(player.shape(shape.name)))
                if player.read("OrderSay"):
                    player.dismiss("Escape")
        assert player.is_in(player.layout.command)
    assert len(pressed) > 15


@pytest.mark.long
def test_the_yellow_row_on_games_follows_the_current_game_and_is_in_view(start, path):
    fill(path, 54)
    player = start(path)
    player.tab("Games")
    player.press("Last")
    in_view = player.view.getByIndex(1).VisibleRange
    assert in_view.StartRow < HEADER_ROW + 53 <= in_view.EndRow and player.is_in("GamesCommand")
    player.press("First")
    cells = [player.view.ActiveSheet.getCellByPosition(10, HEADER_ROW + row) for row in range(3)]
    points = [player.point(cell) for cell in cells]
    for caption, row in (("Next", 1), ("Next", 2), ("First", 0)):
        player.press(caption)
        wanted = [CREAM if place == row else WHITE for place in range(3)]
        until(lambda wanted=wanted: [player.colour_at(*point) for point in points] == wanted, 20)


@pytest.mark.long
def test_a_cover_answers_and_a_zoom_and_scroll_of_the_players_stay(start, path):
    with Workbook(path, seed=1) as book:
        two_players(book).pick("Board", "Ultimate")
        rng = Random(2)
        while not book.read("OrderCovers"):
            book.click(rng.choice(book.match.game.position.free))
    player = start(path)
    on_welcome = player.view.ZoomValue
    player.tab("Play")
    fitted = player.view.ZoomValue
    right, _ = player.point(player.box(play.TYPING.slice(play.WIDTH - play.PAD, play.PAD)))
    assert fitted != on_welcome and 1250 < right < 1350

    cover = player.shape(player.read("OrderCovers").split(",")[0])
    for share in (0.05, 0.95):  # It hides the squares from corner to corner.
        until(lambda share=share: player.colour_at(*player.point(cover, share)) == WHITE)
    player.answered(lambda: player.tap(cover))
    assert player.read("Status").startswith("No mark can go there.")

    player.x("keydown", "ctrl", "click", "--repeat", 2, 4, "keyup", "ctrl", "click", 5)
    until(lambda: player.view.ZoomValue > fitted and player.view.FirstVisibleRow)
    own = player.view.ZoomValue, player.view.FirstVisibleRow
    player.answered(lambda: player.tap(player.square(39, size=9)))
    player.tab("Standings")
    player.tab("Play")
    assert (player.view.ZoomValue, player.view.FirstVisibleRow) == own


@pytest.mark.long
def test_the_mark_and_thinking_are_painted_before_a_search_and_a_line_typed_then_is_kept(
    start, path, sign
):
    with Workbook(path, seed=1) as book:
        book.pick("Starter", "Player 1")
        book.pick("Board", "5x5")
    player = start(path, prelude=HOLD_WHILE_THINKING.format(str(sign)))

    def think_after(thing, name):
        """Click it, and tell whether that cell looks different while Python is held."""
        x, y = player.point(player.box(next(p.box for p in player.layout.panels if p.name == name)))
        before = player.pixels(crop := f"280x24+{x - 140}+{y - 12}")
        sign.touch()
        player.tap(thing)
        until(sign.read_text)
        until(lambda: player.pixels(crop) != before)

    player.press("OK")
    square = player.square(0, size=5)
    colour = corner_colour(player, square)
    think_after(square, "Status")
    until(lambda: colour() == RED)
    player.keys("tree")
    sign.unlink()
    until(lambda: player.sheet == "Tree" and player.is_in("TreeCommand"))
    think_after(player.shape("btnPrune"), "TreeBusy")
    sign.unlink()


@pytest.mark.long
def test_with_the_current_game_filtered_out_the_cursor_still_goes_back_to_the_box(start, path):
    fill(path, 5)
    player = start(path)
    player.tab("Games")
    sheet = player.view.ActiveSheet
    field = sys.modules["uno"].createUnoStruct("com.sun.star.sheet.TableFilterField")
    table = sheet.getCellRangeByPosition(0, HEADER_ROW - 1, 11, HEADER_ROW + 4)
    only_game_3 = table.createFilterDescriptor(True)
    field.Operator, field.IsNumeric, field.NumericValue = 2, True, 3
    only_game_3.ContainsHeader, only_game_3.FilterFields = True, (field,)
    table.filter(only_game_3)
    for caption, number in (("First", 1), ("Next", 2), ("Next", 3), ("Last", 5)):
        player.press(caption)
        assert player.read("Record") == number and player.is_in("GamesCommand")
    player.enter("previous")
    player.enter("previous")
    assert player.read("Record") == 3
    assert [row[0] for row in table.DataArray[1:]] == [1, 2, 3, 4, 5]


@pytest.mark.long
def test_welcome_lights_a_star_and_who_starts_names_the_opponent(start, path):
    with Workbook(path, seed=1) as book:
        for line in ("mark1 star", "pop-ups off", "who starts player 2"):
            book.type("Command", line)
    player = start(path)
    tiles = [player.box(box) for box in (welcome.TILES[0], welcome.OWN_TILE, welcome.TILES[1])]
    colours = [corner_colour(player, tile) for tile in tiles]
    for chosen, radios in ((1, [0, 0]), (0, [1, 0]), (1, [0, 0])):
        if chosen != 1 or int(player.read("SidePick")):
            player.tap(tiles[chosen])
        wanted = [RED if place == chosen else WELL for place in range(3)]
        until(lambda wanted=wanted: [colour() for colour in colours] == wanted, 20)
        assert [player.shape(f"Side{side}").Control.State for side in "XO"] == radios
    player.press("OK")
    assert player.read("Badge1") == "★"

    for opponent, shown in (("two players", "Player 2"), ("computer", "Computer")):
        player.enter(f"opponent {opponent}")
        box = player.view.getControl(player.shape("Starter").Control)
        assert (box.SelectedItem, int(player.read("StarterPick"))) == (shown, 3)


@pytest.mark.long
def test_the_last_games_win_line_is_gone_while_the_computer_thinks(start, path, sign):
    with Workbook(path, seed=1) as book:
        clicks(two_players(book), FIRST_WINS)
        for line in ("pop-ups off", "opponent computer", "who starts computer", "board 5x5"):
            book.type("Command", line)
    player = start(path, prelude=HOLD_WHILE_THINKING.format(str(sign)))
    player.tab("Play")
    x, y = player.point(player.shape("LineAcross"))
    until(lambda: player.colour_at(x, y) == GOLD)
    sign.touch()
    player.tap(player.shape("PlayAgain"))
    until(sign.read_text)
    until(lambda: player.colour_at(x, y) != GOLD, 20)
    sign.unlink()
    until(lambda: player.read("TotalMoves") == 1)


@pytest.mark.long
def test_a_right_click_does_nothing_and_the_wheel_leaves_the_board_in_view(start, played):
    player = start(played)
    player.press("OK")
    corner = player.point(player.square(0))
    player.x("mousemove", *corner, "click", 3, "click", "--repeat", 5, 5, "click", 7)
    player.enter("b3")  # A menu would have taken these keys.
    assert player.board() == "....X..O." and player.point(player.square(0)) == corner

    player.x("click", "--repeat", 5, 5)
    player.answered(lambda: player.x("click", 1))
    assert player.board() == "X...X..O."

    player.tab("Standings")
    rung = player.cell("Ladder")
    player.x("mousemove", *player.point(rung), "click", 3)
    player.enter("games")
    assert player.board() == "X...X..O."
    player.enter("standings")
    player.answered(lambda: player.tap(rung))
    assert (player.sheet, player.read("ModePick")) == ("Play", 1)
    player.click(0)  # The first click after the sheet has changed.
    assert player.board()[0] == "X"


def test_a_change_on_state_repaints_the_whole_of_each_merged_cell(start, played):
    player = start(played)
    player.tab("Play")
    banner, centre = player.point(player.box(play.BANNER), 0.9), player.square(4)
    for name, theme in THEMES.items():
        player.enter(f"colour {name}")
        until(lambda theme=theme: player.colour_at(*banner) == theme.frame, 20)
    player.click(0)
    x, top = player.point(centre, 0.05)
    rows = range(top, player.point(centre, 0.95)[1], 12)
    until(lambda: {player.colour_at(x, y) for y in rows} == {WHITE}, 20)

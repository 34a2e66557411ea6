from itertools import combinations

import pytest
from openpyxl import load_workbook

from tictactoe.game.grid import grid_of
from tictactoe.workbook.layout import boards, palette, play
from tictactoe.workbook.layout.sheets import VISIBLE


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        levels = [byte / 255 for byte in bytes.fromhex(colour)]
        linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def test_all_text_and_marks_have_a_contrast_of_four_and_a_half_on_every_board_colour():
    styles = [panel.style for sheet in VISIBLE for panel in sheet.panels]
    styles += [shade.style for sheet in VISIBLE for shade in sheet.shades(sheet)]
    pairs = {(style.ink, style.fill) for style in styles if style.ink and style.fill}
    pairs -= {(palette.WELL,) * 2, (palette.PAGE,) * 2}  # What is hidden.
    for theme in palette.THEMES.values():
        pairs |= {(palette.WHITE, theme.frame), (palette.GOLD, theme.frame), theme}
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert contrast("777777", "FFFFFF") == pytest.approx(4.48, abs=0.01)


def test_the_squares_are_square():
    assert all(box.width == box.height for board in boards.ALL_BOARDS for box in board.squares)


@pytest.mark.parametrize("sheet", VISIBLE, ids=lambda sheet: sheet.name)
def test_each_sheet_has_the_logo_and_no_control_covers_another(sheet):
    assert "Logo" in [shape.name for shape in sheet.shapes]
    boxes = [control.box for control in sheet.controls if control.kind != "GBox"]
    for a, b in combinations(
        boxes + list({s.box for s in sheet.shapes if s.name.startswith("btn")}), 2
    ):
        assert not overlap(a, b)


def test_only_the_name_boxes_can_be_edited_on_play_and_it_opens_on_welcome(played_file):
    file = load_workbook(played_file)
    page = file["Play"]
    unlocked = {(c.row, c.column) for row in page for c in row if not c.protection.locked}
    for player in (1, 2):
        (top, left), (bottom, right) = play.SHEET.corners(play.name_box(player))
        assert (top, left) in unlocked
        unlocked -= {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
    assert (unlocked, file.active.title) == (set(), "Welcome")
    assert [page.title for page in file if page.protection.sheet] == ["Welcome", "Play", "Tree"]
    assert [p.title for p in file if p.sheet_state == "hidden"] == ["State", "xlwings.conf"]


def test_a_block_cuts_no_merged_cell_and_holds_no_name_box():
    for block in play.SHEET.blocks:
        for box, _, text, name in play.SHEET.panels:
            if (text or name) and overlap(box, block):
                assert name not in ("Name1", "Name2")
                assert block.x <= box.x and box.right <= block.right, name
                assert block.y <= box.y and box.bottom <= block.bottom, name


@pytest.mark.parametrize("board", boards.ALL_BOARDS)
def test_each_win_line_runs_through_its_own_squares(board):
    for line, shape in zip(grid_of(board.size).lines, board.lines(), strict=True):
        box = shape.box
        ends = (box.x, box.right) if shape.kind == "falling" else (box.right, box.x)
        for square, x, y in zip((line[0], line[-1]), ends, (box.y, box.bottom), strict=True):
            assert overlap(board.square(square), box._replace(x=x, y=y, width=1, height=1))

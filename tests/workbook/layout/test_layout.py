import re
from itertools import combinations
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange

from harness.paints import paints_in
from tictactoe.workbook.layout import boards, palette, play
from tictactoe.workbook.layout.colouring import PaintMap, ranges
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.pieces import cells_in
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.xlsx.addresses import address, corners_of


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
    styles += [rule.style for sheet in VISIBLE for rule in sheet.conditional_formats(sheet)]
    pairs = {(style.ink, style.fill) for style in styles if style.ink and style.fill}
    pairs -= {(palette.WHITE,) * 2, (palette.PAGE,) * 2}  # What is hidden.
    for theme in palette.THEMES.values():
        pairs |= {(palette.WHITE, theme.frame), (palette.GOLD, theme.frame), theme[:2]}
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert contrast("777777", "FFFFFF") == pytest.approx(4.48, abs=0.01)


def test_the_squares_are_square():
    assert all(box.width == box.height for board in boards.ALL_BOARDS for box in board.squares)


@pytest.mark.parametrize("sheet", VISIBLE, ids=lambda sheet: sheet.name)
def test_each_sheet_has_the_logo_and_no_control_covers_another(sheet):
    assert "Logo" in [shape.name for shape in sheet.shapes]
    boxes = [control.box for control in sheet.controls if control.kind != "GBox"]
    always = {
        s.box for s in sheet.shapes if s.name.startswith("btn") and s.name not in sheet.switched
    }
    for a, b in combinations([*boxes, *always], 2):
        assert not overlap(a, b)


def test_only_the_boxes_can_be_edited_on_play_and_it_opens_on_welcome(played_file):
    file = load_workbook(played_file)
    page = file["Play"]
    unlocked = {(c.row, c.column) for row in page for c in row if not c.protection.locked}
    for name in ("Name1", "Name2", "Command"):
        [box] = [panel.box for panel in play.SHEET.panels if panel.name == name]
        (top, left), (bottom, right) = play.SHEET.corners(box)
        assert (top, left) in unlocked
        unlocked -= {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
    assert (unlocked, file.active.title) == (set(), "Welcome")
    assert [page.title for page in file if page.protection.sheet] == [
        "Welcome",
        "Play",
        "Tree",
        "Standings",
    ]
    assert [p.title for p in file if p.sheet_state == "hidden"] == ["State", "xlwings.conf"]


@pytest.mark.parametrize("sheet", VISIBLE, ids=lambda sheet: sheet.name)
def test_each_sheet_is_saved_with_the_cursor_in_a_text_box_and_no_green_triangles(new_file, sheet):
    page = load_workbook(new_file)[sheet.name]
    box = page.cell(*sheet.named[sheet.command])
    assert page.sheet_view.selection[-1].activeCell == box.coordinate
    assert (box.number_format, box.protection.locked) == ("@", False)
    [hint] = [rule for rule in page.data_validations.dataValidation if box.coordinate in rule]
    assert hint.prompt and not hint.showInputMessage and not hint.type
    with ZipFile(new_file) as file:
        xml = file.read(f"xl/worksheets/sheet{VISIBLE.index(sheet) + 1}.xml").decode()
    ignored = re.search(r'<ignoredError sqref="(\S+)" numberStoredAsText="1"', xml)[1]
    assert page.cell(*sheet.last_cell).coordinate in CellRange(ignored)


@pytest.mark.parametrize("sheet", VISIBLE, ids=lambda sheet: sheet.name)
def test_high_contrast_reaches_every_cell_that_has_a_themes_colour_or_pale_ink(sheet):
    is_chosen = f"ColourPick={list(palette.THEMES).index('High contrast') + 1}"
    reached = " ".join(
        rule.cells for rule in sheet.conditional_formats(sheet) if is_chosen in rule.formula
    )
    covered = MultiCellRange(reached)
    dressed = [
        address(cell)
        for cell, look in sheet.visible_styles.items()
        if look.fill in palette.DEFAULT_THEME[:2] or look.ink == palette.MUTED
    ]
    assert dressed and [cell for cell in dressed if cell not in covered] == []


@given(st.sets(st.tuples(st.integers(1, 5), st.integers(1, 5))))
@settings(derandomize=True, database=None, deadline=None)
def test_ranges_cover_each_cell_once_and_no_other(cells):
    covered = [cell for each in ranges(cells).split() for cell in cells_in(*corners_of(each))]
    assert sorted(covered) == sorted(cells)


def test_a_paint_map_is_read_as_its_formula_reads_it():
    area = PaintMap("Note", (3, 2), (4, 4))
    paints = {(3, 3): Paint.ONE, (4, 2): Paint.WIN}
    text = area.state(paints)["Note"]
    assert paints_in(area, text) == paints and len(text) == 4
    place = "(ROW()-ROW($B$3))*3+COLUMN()-COLUMN($B$3)+1"
    assert area.holds(Paint.WIN) == f'MID(Note,{place},1)="{text[3]}"'


@pytest.mark.parametrize("sheet", VISIBLE, ids=lambda sheet: sheet.name)
def test_no_text_touches_a_command_box_for_autocomplete_to_offer(played_file, sheet):
    page = load_workbook(played_file)[sheet.name]
    [box] = [panel.box for panel in sheet.panels if panel.name == sheet.command]
    (top, left), (bottom, right) = sheet.corners(box)
    around = CellRange(address((max(top - 1, 1), max(left - 1, 1)), (bottom + 1, right + 1)))
    # A merged cell keeps its text in its first cell, which may be far away.
    touching = [m for m in page.merged_cells.ranges if not m.isdisjoint(around)]
    cells = {*around.cells, *((merged.min_row, merged.min_col) for merged in touching)}
    written = {
        cell for name, cell in sheet.named.items() if not name.endswith(("Command", "Enter"))
    }
    assert [cell for cell in cells if page.cell(*cell).value or cell in written] == []


def test_the_buttons_that_are_shown_together_on_play_do_not_overlap():
    boxes = {shape.name: shape.box for shape in play.SHEET.shapes if shape.button}
    always = [name for name in boxes if name not in play.SHEET.switched]
    after_a_game = [*play.WHILE_PLAYING, "PlayAgain", "btnReview", "btnNextLevel"]
    for shown in ([*play.WHILE_PLAYING, "btnNewGame"], after_a_game, play.WHILE_REVIEWING):
        for a, b in combinations([*always, *shown], 2):
            assert not overlap(boxes[a], boxes[b]), (a, b)

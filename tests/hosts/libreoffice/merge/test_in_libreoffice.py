"""Edits made in the real LibreOffice are in the saved file, or else the player is told."""

import os
from contextlib import ExitStack
from random import Random
from tempfile import TemporaryDirectory

import pytest
from openpyxl import load_workbook

from harness import desktop, proofs
from harness.desktop import until
from harness.players_things import (
    add_chart,
    add_everything,
    add_sheet,
    add_table,
    enter,
    patched,
)
from harness.workbooks import HEADER_ROW, records
from tests.hosts.libreoffice.merge import as_seen, random_edits
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.libreoffice import office
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.sheets import SHEET_NAMES
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.markup import RELATIONS

BESIDE_THE_GAMES = HEADER_ROW, len(games.STYLES) - 2


@pytest.fixture
def start():
    if obstacle := desktop.obstacle():
        (pytest.fail if os.environ.get("TICTACTOE_NO_SKIPS") else pytest.skip)(obstacle)
    with ExitStack() as stack:
        screen = stack.enter_context(desktop.screen())

        def start(path):
            scratch = stack.enter_context(TemporaryDirectory())
            player = stack.enter_context(desktop.playing(screen, path, scratch))
            os.set_blocking(player.process.stdout.fileno(), False)
            assert said(player).startswith("Your workbook is")
            return player

        yield start


def said(player):
    """What the game has printed since the last look, which is also what its boxes said."""
    return (player.process.stdout.buffer.read() or b"").decode()


def save(player, path):
    """Press Ctrl+S, and return what the game says."""
    old = path.stat().st_ino
    player.painted()
    player.x("key", "ctrl+s")
    until(lambda: path.stat().st_ino != old or player.box_is_open(), 120)
    if player.box_is_open():
        player.dismiss()
    until(lambda: path.stat().st_ino != old)
    return said(player)


def values(path, sheet):
    return FileDocument(Book(path.read_bytes())).lines(sheet)


def edited_areas(model):
    """The sheets to edit, each with the first cell of its area."""
    names = [name for name in model.Sheets.ElementNames if name not in SHEET_NAMES]
    return {"Games": BESIDE_THE_GAMES, **dict.fromkeys(names[:2], (0, 0))}


def lost(player, path, areas):
    """What the saved file, opened again, shows otherwise than the window does.

    Left out is what LibreOffice's own export does not hold either.
    """
    folder = next(player.scratch.glob("tictactoe-*/profile")).parent
    services = office.connect(folder, player.process).ServiceManager
    frames = services.createInstance("com.sun.star.frame.Desktop")
    export = folder / "own.xlsx"
    plain = random_edits.options(FilterName="Calc MS Excel 2007 XML")
    player.model.storeToURL(export.as_uri(), plain)
    for name in areas:
        assert as_seen.view_of(path, name) == as_seen.view_of(export, name)
    with as_seen.opened(frames, path) as model:
        saved = as_seen.facts(model, areas)
    shown = as_seen.facts(player.model, areas)
    if not (keys := as_seen.differences(shown, saved)):
        return {}
    with as_seen.opened(frames, export) as model:
        exported = as_seen.facts(model, areas)
    both = set(keys) & set(as_seen.differences(exported, saved))
    return {key: (shown.get(key), exported.get(key), saved.get(key)) for key in both}


def faults(path):
    """A text with runs is written in its cell, which is valid, though a validator remarks on it."""
    return [fault for fault in proofs.faults(path) if "inline-string" not in fault]


def walk(start, path, seed, saves, edits):
    add_everything(path)
    with patched(path) as document:
        enter(document, "Mine", B2="'12", C3="old", A5=7.0)
    player, rng = start(path), Random(seed)
    model, pile = player.model, []
    for _ in range(saves):
        done = []
        for _ in range(edits):
            pile = pile or rng.sample(random_edits.EDITS, len(random_edits.EDITS))
            name, corner = rng.choice(list(edited_areas(model).items()))
            pile[-1](random_edits.spot(model, name, rng, corner))
            done.append((name, pile.pop().__name__))
        words = save(player, path)
        assert "cannot keep" not in words, f"{words} after {done}"
        assert not (found := faults(path)), f"{found} after {done}"
        found = lost(player, path, edited_areas(model))
        assert not found, "\n".join(map(str, [*found.items(), done]))


@pytest.mark.long
def test_every_kind_of_edit_is_in_the_file_when_it_is_opened_again(start, played):
    walk(start, played, seed=1, saves=1, edits=len(random_edits.EDITS))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, int(os.environ.get("TICTACTOE_WALKS", 2)) + 2))
def test_edits_upon_edits_are_in_the_file_after_each_save(start, played, seed):
    walk(start, played, seed, saves=4, edits=25)


@pytest.mark.long
def test_ordinary_play_raises_no_alarm(start, played):
    theirs = add_everything(played)
    with patched(played) as document:
        add_table(document)
        add_chart(document, "Standings")
    player = start(played)
    sheets = player.model.Sheets
    page = sheets.getByName("Games")
    page.Annotations.insertNew(page.getCellByPosition(2, HEADER_ROW + 2).CellAddress, "Close")
    assert save(player, played) == ""

    player.press("OK")
    player.press("Tree")
    player.enter("back")
    player.pick("Size", "4x4")
    player.press("New game")
    for square in (0, 4, 1, 5, 2, 6, 3):
        player.click(square, size=4)
    player.dismiss()
    player.press("Games")
    player.enter("first")
    player.press("Delete")
    player.dismiss("alt+y")
    until(lambda: records(Workbook(played))[0].number == 2)
    player.press("Standings")
    player.enter("back")
    assert save(player, played) == ""
    changed = {name for name, xml in proofs.parts(played).items() if theirs.get(name, xml) != xml}
    assert changed == {"xl/charts/chart3.xml"}  # It follows the deleted game.
    assert list(played.parent.iterdir()) == [played]
    assert "<c:v>Bob</c:v>" in proofs.texts(played, "charts/")["xl/charts/chart1.xml"]
    assert len(load_workbook(played)["Standings"]._charts) == 3


@pytest.mark.long
def test_clear_first_keeps_the_games_and_the_edits_beside_them(start, played):
    player = start(played)
    player.press("OK")
    player.press("Games")
    player.view.ActiveSheet.getCellByPosition(30, HEADER_ROW).String = "a remark"
    player.press("Clear")
    player.dismiss("alt+y")
    until(lambda: records(Workbook(played)) == [])
    backup = played.with_stem("played (backup 1)")
    assert values(backup, "Games")[HEADER_ROW + 1][30] == "a remark"
    assert len(records(Workbook(backup))) == 3 and save(player, played) == ""


@pytest.mark.long
def test_save_as_makes_a_copy_and_if_python_dies_the_window_says_so(start, played):
    with patched(played) as document:
        add_sheet(document)
        part = document.book.part_of("Mine")
        link = document.book.package.relate(part, f"{RELATIONS}/hyperlink", "../a b.txt", True)
        enter(document, "Mine", A1="link")
        document.book.sheet("Mine").put_list("hyperlinks", [f'<hyperlink ref="A1" r:id="{link}"/>'])
    player, untouched = start(played), played.read_bytes()
    mine = player.model.Sheets.getByName("Mine")
    mine.Rows.insertByIndex(0, 1)
    player.painted()
    player.x("key", "ctrl+shift+s")
    until(lambda: player.x("getwindowfocus", "getwindowname").startswith("Save"))
    player.x("key", "ctrl+a")
    player.x("type", "other")
    player.x("key", "Return")
    player.dismiss()
    assert f"A copy is saved as {played.with_stem('other')}." in said(player)
    assert played.read_bytes() == untouched and proofs.faults(played.with_stem("other")) == []
    assert load_workbook(played.with_stem("other"))["Mine"]["A2"].hyperlink.target == "../a%20b.txt"

    mine.getCellRangeByName("B2").String = "not yet saved"
    player.process.kill()
    until(player.box_is_open)
    player.x("key", "Return")
    until(lambda: not desktop.processes_in(player.scratch))
    kept = values(played.with_name("played (unsaved 1).xlsx"), "Mine")
    assert kept[2][1] == "not yet saved"

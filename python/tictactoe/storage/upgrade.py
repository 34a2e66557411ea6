"""Brings a workbook from an older version of the game, or a damaged one, to today's layout.

The game's own sheets are built again from the values on State. Those are read by key, so it does
not matter where an older format had each cell. Games, and all that the player added, is kept.
"""

from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version

from tictactoe.builder import game_sheets, vba
from tictactoe.match.ending import recounted
from tictactoe.match.match_state import Match
from tictactoe.match.settings import accept
from tictactoe.storage import name_clashes, old_formats, upgrade_games
from tictactoe.storage.games_head import GamesHead
from tictactoe.storage.loading import Loaded
from tictactoe.workbook.games.parser import NO_GAMES, GamesTable
from tictactoe.workbook.layout import FORMAT, conf, games, play, state
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.state import codec
from tictactoe.xlsx.addresses import corners_of, reference
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import CellValue, WorkbookError, text, whole
from tictactoe.xlsx.drawings import name_of
from tictactoe.xlsx.markup import find_all


def reason(loaded: Loaded) -> str:
    """Return why the workbook must be rebuilt, or "" if it is undamaged and up to date."""
    book, document = loaded.book, loaded.document
    if loaded.format < FORMAT or loaded.build != game_sheets.build_stamp():
        return "comes from another version of the game"
    for name in state.SHEET_NAMES:
        if name not in book and name != games.SHEET.name:
            return f"has lost its {name} sheet"
    if tuple(document.keyed_values(state.NAME)) != state.KEYS:
        return "has a damaged State sheet"
    if not document.keyed_values(conf.NAME).keys() >= conf.SETTINGS.keys():
        return "has lost some of its xlwings settings"
    names = book.names()
    for name, place in game_sheets.fixed_names().items():
        # Programs differ on which sheet names they put in quotes.
        found, wanted = names.get(("", name), ""), reference(*place)
        if found.replace("'", "").casefold() != wanted.replace("'", "").casefold():
            return f"has lost or moved its cell {name}"
    return "has an empty Games sheet" if _games_is_empty(loaded) else ""


def is_stripped(loaded: Loaded) -> bool:
    """Return whether saving in another program has removed our controls, buttons or VBA."""
    book = loaded.book
    for sheet in VISIBLE:
        if sheet.name in book:
            buttons = {shape.name for shape in sheet.shapes if shape.button}
            controls = {control.name for control in sheet.controls if control.macro}
            if not buttons | controls <= _with_macros(book, sheet.name):
                return True
    return vba.xlwings_version(game_sheets.bare(), vba.project_in(book)) != version("xlwings")


def _with_macros(book: Book, sheet: str) -> set[str | None]:
    """Return the names of a sheet's controls and shapes that run a macro of this workbook."""
    controls = find_all(book.sheet(sheet).root, ".//control")
    macros = {
        c.get("name"): own.get("macro", "") for c in controls for own in find_all(c, "controlPr")
    }
    if (drawing := book.attached(sheet, "drawing")) is not None:
        shapes = find_all(drawing, "*/xdr:sp")
        macros |= {name_of(shape): shape.get("macro", "") for shape in shapes}
    return {name for name, macro in macros.items() if macro.startswith("[0]!")}


def restore_box(loaded: Loaded) -> bool:
    """Add the command box to Games if it has been deleted, and return whether it was added."""
    if games.SHEET.name not in loaded.book or game_sheets.box_on_games(loaded.book):
        return False
    with suppress(WorkbookError):
        is_added = GamesHead(loaded.document, loaded.table()).add_box()
        loaded.document.forget()
        return is_added
    return False


def renew(loaded: Loaded) -> list[str]:
    """Rebuild the game's sheets and VBA. Return notices of any change to the player's things."""
    book, document, notices = loaded.book, loaded.document, []
    if loaded.format < FORMAT:
        notices = name_clashes.resolve(book, loaded.format)
        _remove_old_shapes(book)
    values = document.keyed_values(state.NAME) | document.keyed_values(conf.NAME)
    values |= _picks_by_caption(loaded, values)
    table = _renew_games(loaded)
    match = recounted(_as_picked(loaded, values), table.rows)
    game_sheets.write_sheets(book, match, table, values)
    document.forget()
    return notices + _renew_vba(book, loaded.format)


def _as_picked(loaded: Loaded, values: dict[str, CellValue]) -> Match:
    """Return the saved match, with the settings that the controls and name boxes now show."""
    match = loaded.match()
    kept = match.settings
    name1, name2 = _typed(loaded, "Name1", kept.name1), _typed(loaded, "Name2", kept.name2)
    picked = match.chosen(codec.picked(values, name1, name2, kept))
    if picked.side == kept.side:  # Older formats showed a side beside any mark, such as a star.
        picked = replace(picked, side="")
    settings, _ = accept(kept, picked)
    return replace(match, settings=settings)


def _renew_games(loaded: Loaded) -> GamesTable:
    """Upgrade the Games sheet, or draw it again if it is empty, and return its games."""
    if _games_is_empty(loaded):
        game_sheets.draw_games(loaded.book)
        loaded.document.forget()
        return loaded.table()
    try:
        table = loaded.table()
    except WorkbookError:  # The player is told when the games are next needed.
        return NO_GAMES
    if loaded.format < FORMAT:
        upgrade_games.upgrade(loaded.document, table, loaded.format)
    return table


def _remove_old_shapes(book: Book) -> None:
    """Remove the game's shapes, since today's layout may have dropped or renamed any of them."""
    for sheet in VISIBLE:
        drawing = book.attached(sheet.name, "drawing") if sheet.name in book else None
        if drawing is not None:
            drawing[:] = [shape for shape in drawing if not old_formats.had_shape(name_of(shape))]


def _renew_vba(book: Book, format: int) -> list[str]:
    """Replace the game's VBA modules, keep the player's, and return any notices."""
    bare, old = game_sheets.bare(), vba.project_in(book)
    if old == vba.project(bare):
        return []
    notices, modules = [], vba.modules_in(bare, old) if old else {}
    if old and not modules:
        notices.append("Its macros could not be read, so it now has only the game's.")
    elif old and format < FORMAT:
        old, notices = name_clashes.resolve_modules(old, format)
        modules = vba.modules_in(bare, old)
    if vba.is_signed(book):
        notices.append("Its macros have changed, so their signature is gone. Sign them again.")
    ours = {name.split(".")[0] for name in vba.sources()} | set(vba.RETIRED)
    vba.install(book, vba.project(bare, old) if modules.keys() - ours else vba.project(bare))
    return notices


def _games_is_empty(loaded: Loaded) -> bool:
    return games.SHEET.name in loaded.book and not loaded.document.lines(games.SHEET.name)


def _picks_by_caption(loaded: Loaded, values: dict[str, CellValue]) -> dict[str, CellValue]:
    """Return each control's index in today's list, for the caption that it showed before."""
    picks: dict[str, CellValue] = {}
    columns = old_formats.LIST_COLUMNS if loaded.format < FORMAT else state.LIST_COLUMNS
    for setting, key in state.PICKS.items():
        place, caption = whole(values.get(key)), ""
        if place and place < 1000 and setting in columns:
            cell = place, columns[setting]
            caption = text(loaded.document.read(state.NAME, cell, cell)[0][0])
        choices = codec.offered(values, setting)
        picks[key] = choices.index(caption) + 1 if caption in choices else 0
    return picks


def _typed(loaded: Loaded, name: str, otherwise: str) -> CellValue:
    """Return what is typed in a name box on Play, or `otherwise` if the box cannot be found."""
    sheet, _, cells = loaded.book.names().get(("", name), "").replace("'", "").rpartition("!")
    if sheet.casefold() != play.SHEET.name.casefold() or sheet not in loaded.book:
        return otherwise
    first, _ = corners_of(cells)
    return loaded.document.read(sheet, first, first)[0][0]

"""Brings a workbook from an older version of the game, or a damaged one, to today's layout.

The game's own sheets are built again from the values on State. Those are read by key, so it does
not matter where an older format had each cell. Games, and all that the player added, is kept.
"""

from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from importlib.metadata import version

from tictactoe.builder import game_sheets, vba
from tictactoe.match.match_state import Match
from tictactoe.match.recording import recounted
from tictactoe.match.settings import accept
from tictactoe.storage import migrations, name_clashes, old_standings, upgrade_games
from tictactoe.storage.games_head import GamesHead
from tictactoe.storage.loading import GameDocument, Loaded
from tictactoe.storage.migrations import Migration
from tictactoe.workbook.games.parser import NO_TABLE, GamesTable
from tictactoe.workbook.layout import FORMAT, conf, games, state
from tictactoe.workbook.layout.sheets import KEYS, SHEET_NAMES, VISIBLE
from tictactoe.workbook.state import codec
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx.addresses import reference
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import WorkbookError, text, whole
from tictactoe.xlsx.drawings import name_of
from tictactoe.xlsx.markup import find_all


def reason(loaded: Loaded) -> str:
    """Return why the workbook must be rebuilt, or "" if it is undamaged and up to date."""
    book, document = loaded.book, loaded.document
    if loaded.format < FORMAT or loaded.build != game_sheets.build_stamp():
        return "comes from another version of the game"
    for name in SHEET_NAMES:
        if name not in book and name != games.SHEET.name:
            return f"has lost its {name} sheet"
    if tuple(document.keyed_values(state.NAME)) != KEYS:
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
    book, document, steps = loaded.book, loaded.document, migrations.since(loaded.format)
    values = loaded.state() | document.keyed_values(conf.NAME)
    match = codec.decode(values)
    values |= _picks_by_caption(document, values, match)
    notices = name_clashes.resolve(book)
    retired = " ".join(step.retired for step in steps).split()
    _remove_retired(book, retired)
    if steps:
        notices += old_standings.keep_if_used(document, steps[0])
    table = _renew_games(loaded, steps)
    game_sheets.write_sheets(book, recounted(_as_picked(match, values), table.rows), table, values)
    document.forget()
    new_modules = " ".join(step.new_modules for step in steps).split()
    return notices + _renew_vba(book, retired, new_modules)


def _as_picked(match: Match, values: Values) -> Match:
    """Return the match with the settings that the controls and the name boxes now show."""
    kept = match.settings
    names = {key: kept.caption(box) for box, key in state.NAME_COPIES.items()}
    picked = codec.picked({**names, **values}, match)
    if picked.side == kept.side:  # Only a side that differs is a new pick.
        picked = replace(picked, side="")
    settings, _ = accept(kept, picked)
    return replace(match, settings=settings)


def _renew_games(loaded: Loaded, steps: list[Migration]) -> GamesTable:
    """Upgrade the Games sheet, or draw it again if it is empty, and return its games."""
    if _games_is_empty(loaded):
        game_sheets.draw_games(loaded.book)
        loaded.document.forget()
        return loaded.table()
    try:
        table = loaded.table()
    except WorkbookError:  # The player is told when the games are next needed.
        return NO_TABLE
    upgrade_games.upgrade(loaded.document, table, steps)
    return table


def _remove_retired(book: Book, patterns: list[str]) -> None:
    """Remove the shapes and the defined names that only an older format of the game had."""

    def is_retired(name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    for sheet in VISIBLE:
        drawing = book.attached(sheet.name, "drawing") if sheet.name in book else None
        if drawing is not None:
            drawing[:] = [shape for shape in drawing if not is_retired(name_of(shape))]
    ours = name_clashes.names_on_our_sheets(book)
    book.define({("", name): "" for name in ours if is_retired(name)})


def _renew_vba(book: Book, retired: list[str], new_modules: list[str]) -> list[str]:
    """Replace the game's VBA modules, keep the player's, and return any notices."""
    bare, old = game_sheets.bare(), vba.project_in(book)
    if old == vba.project(bare):
        return []
    notices, modules = [], {}
    try:
        modules = vba.modules_in(bare, old) if old else {}
    except WorkbookError as error:
        notices.append(f"Its macros {error}, so it now has only the game's.")
    if modules and new_modules:
        old, notices = name_clashes.resolve_modules(old, new_modules)
        modules = vba.modules_in(bare, old)
    if vba.is_signed(book):
        notices.append("Its macros have changed, so their signature is gone. Sign them again.")
    has_own = modules.keys() - {name.split(".")[0] for name in vba.sources()} - set(retired)
    vba.install(book, vba.project(bare, old, frozenset(retired)) if has_own else vba.project(bare))
    return notices


def _games_is_empty(loaded: Loaded) -> bool:
    return games.SHEET.name in loaded.book and not loaded.document.lines(games.SHEET.name)


def _picks_by_caption(document: GameDocument, values: Values, match: Match) -> dict[str, int]:
    """Return each control's index in today's list, for the caption that it showed before."""
    picks = {}
    for control, key in state.PICKS.items():
        place, caption = whole(values.get(key)), ""
        if place and place < state.MOST_KEYS:
            cell = place, state.LIST_COLUMNS[control]
            caption = text(document.read(state.NAME, cell, cell)[0][0])
        choices = codec.lists(match.players)[control]
        picks[key] = choices.index(caption) + 1 if caption in choices else 0
    return picks

"""Renames the player's defined names, Tables and VBA modules when a new format needs a name."""

from itertools import count

from tictactoe.builder import game_sheets, vba
from tictactoe.workbook.layout import conf, play, state
from tictactoe.workbook.layout.names import defined_names
from tictactoe.xlsx import excel_tables
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.formula_places import rename


def resolve(book: Book) -> list[str]:
    """Rename the names and Tables that clash, in formulas too, and return any notice."""
    tables = [
        table.attrib["displayName"]  # Tables and defined names may not share a name.
        for sheet in book.sheet_names()
        for table in excel_tables.parts(book, sheet).values()
    ]
    names = book.names()
    ours = names_on_our_sheets(book)
    theirs = [name for sheet, name in names if not sheet and name not in ours]
    needed = {name.casefold() for name in defined_names()}
    taken = {name.casefold() for name in tables} | {name.casefold() for _, name in names}
    changes = []
    for old in theirs + tables:
        if old.casefold() in needed:
            new = _free_name(old, taken)
            rename(book, old, new)
            changes.append(f"{old} is now {new}")
    if not changes:
        return []
    return [
        f"The game now needs some names that you use, so your {', and your '.join(changes)}. "
        "Your formulas use the new names. If a macro or a quoted text has an old one, change it."
    ]


def names_on_our_sheets(book: Book) -> set[str]:
    """Return the defined names that may be the game's: those that lead where its names lead."""
    homes = {name: sheet for name, (sheet, _, _) in defined_names().items()}
    found = set()
    for (scope, name), formula in book.names().items():
        sheet = formula.rpartition("!")[0].replace("'", "").casefold()
        usual = homes.get(name, ""), play.SHEET.name, state.NAME, conf.NAME
        if not scope and ("#REF!" in formula or (sheet and sheet in map(str.casefold, usual))):
            found.add(name)
    return found


def resolve_modules(project: bytes, new_modules: list[str]) -> tuple[bytes, list[str]]:
    """Rename the player's VBA modules that clash. Return the new project and any notices."""
    needed = {name.casefold() for name in new_modules}
    vba.install(book := Book(game_sheets.bare()), project)
    notices = []
    with vba.opened(book) as (file, path):
        for old in file.module_names():
            if old.casefold() in needed:
                new = _free_name(old, {name.casefold() for name in file.module_names()})
                file.vba_project().rename_module(old, new)
                notices.append(f"The game now has a VBA module {old}, so yours is now {new}.")
        if notices:
            file.save()
            project = vba.project_in(Book(path.read_bytes()))
    return project, notices


def _free_name(old: str, taken: set[str]) -> str:
    """Return the old name with "My_" before it. `taken` has the names in use, in lower case."""
    choices = (f"My{'_' * gap}{old}" for gap in count(1))
    return next(name for name in choices if name.casefold() not in taken)

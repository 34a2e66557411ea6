"""Reads colours, which a file may give as RGB or by their place in a theme or a palette."""

from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import Element, find, serialised

Rgb = tuple[int, ...]
"""The levels of red, green and blue, each from 0 to 255."""


def fill_of(book: Book, style: int) -> Rgb | None:
    """Return the background colour of a cell format, or None if it has no solid one."""
    _, fill, _ = book.styles.pieces(style)
    colour = find(fill, "patternFill[@patternType='solid']/fgColor")
    return None if colour is None else rgb_of(book, colour)


def rgb_of(book: Book, colour: Element | None) -> Rgb:
    """Return the colour that an element names. The automatic colour is black."""
    from pyopenvba.apps.excel._styles import Colors, parse_color, parse_theme  # A slow import.

    part = book.package.related(book.part, "theme")
    theme = parse_theme(serialised(book.package.tree(part)) if part else "")
    named = None if colour is None else parse_color(serialised(colour))
    return tuple(bytes.fromhex(Colors(theme, book.styles.palette()).rrggbb(named, "000000")))

"""The three workbooks of a merge, and the lists of what the player must be told."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import TypeVar

from tictactoe.hosts.libreoffice.merge.export import Export
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import Element
from tictactoe.xlsx.transplant import Transplant

Key = TypeVar("Key")


class CannotKeep(Exception):
    """An edit cannot be taken into the file."""


class MergeBooks:
    """The player's file, and LibreOffice's exports from before and after the edits.

    In this package, the three versions of an element are called `own`, `was` and `now`.
    """

    def __init__(self, file: Book, before: Export, after: Export) -> None:
        self.file, self.before, self.after = file, before, after
        self.all, self.exports = (file, before, after), (before, after)
        self.copy = Transplant(after, file)
        self.same_format = cache(lambda old, new: before.full_format(old) == after.full_format(new))
        self.replaced: list[str] = []
        """The things that were removed from the file, or replaced with LibreOffice's version."""
        self.not_kept: list[str] = []
        """The things whose edits could not be taken into the file."""
        self.errors: list[Exception] = []
        """The errors that were not expected."""

    def differ(self, was: Element | None, now: Element | None, but: Collection[str] = ()) -> bool:
        """Return whether an element has been edited, ignoring children with the tags in `but`."""
        return self.before.meaning(was, but) != self.after.meaning(now, but)

    def copied(self, now: Element, part: str) -> Element:
        """Return a copy of an element of the later export that is valid in a part of the file."""
        return self.copy.element(now, self.after.part_with(now), part)


def differences(old: Mapping[Key, object], new: Mapping[Key, object]) -> list[Key]:
    """Return the keys whose values differ, including keys that only one mapping has."""
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]

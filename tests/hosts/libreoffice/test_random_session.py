"""The screen depends on the state, and not on the way there.

A seeded player uses the real mouse and keyboard. Now and then the workbook is saved, and a copy is
opened in another LibreOffice. The two must show the same pixels.
"""

import shutil
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory

import pytest

from harness import desktop
from harness.desktop import until
from harness.workbooks import two_players
from tictactoe.game.rules import RULES, rules_of
from tictactoe.hosts.headless import Workbook
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import boards, state, tree, welcome
from tictactoe.workbook.layout.sheets import VISIBLE

WINDOWS = ((1000, 600), (1200, 720), (1340, 560))
SHADE, STRAY_BYTES = 40, 24
"""LibreOffice leaves a pixel or two of a list's border unpainted now and then."""


class RandomSession:
    def __init__(self, player, path, seed):
        self.player, self.path, self.rng = player, path, Random(seed)
        self.window, self.story = None, []

    def do(self, action, *arguments):
        """Do something that Python answers, and dismiss the message box that may follow."""
        self.story.append((action.__name__, *arguments))
        action(*arguments)
        if self.player.read("OrderSay"):
            self.player.dismiss("Escape")

    def step(self):
        steps = [self.change_tab, self.press, self.press, self.resize]
        if self.player.sheet == "Play":
            steps += [self.play, self.play, self.change_board, self.change_board, self.pick]
        elif self.player.sheet in ("Tree", "Welcome"):
            steps += [self.click_a_cell] * 2
        self.rng.choice(steps)()

    def change_tab(self):
        name = self.rng.choice([s.name for s in VISIBLE if s.name != self.player.sheet])
        self.story.append(("tab", name))
        self.player.tab(name)
        if name == "Games":  # There the cursor goes to the box only after a button.
            self.do(self.player.press, "Last")

    def press(self):
        caption = self.rng.choice(self.player.buttons()).button.caption
        self.do(self.rng.choice((self.player.press, self.player.enter)), caption)

    def resize(self):
        self.window = self.rng.choice(WINDOWS)
        self.story.append(("resize", self.window))
        self.player.resize(*self.window)

    def play(self):
        for _ in range(self.rng.choice((1, 4, 9))):
            if (position := self.player.position).outcome():
                return
            square = self.rng.choice(position.free)
            if self.rng.random() < 0.5:
                self.do(self.player.enter, position.grid.name(square))
            else:
                self.do(self.tap, boards.board_for(rules_of(position).name).square(square))

    def pick(self, control=None):
        control = control or self.rng.choice(("Colour", "Mode", "Mark1", "Mark2", "Starter"))
        others = list(state.LISTS[control])
        del others[int(self.player.read(state.PICKS[control])) - 1]
        if self.rng.random() < 0.5 or control.startswith("Mark"):
            self.do(self.player.pick, control, self.rng.choice(others))
        else:
            self.do(self.player.enter, f"{control} {self.rng.choice(others)}")

    def change_board(self):
        self.pick("Size")
        self.do(self.player.enter, "new game")

    def click_a_cell(self):
        if self.player.sheet == "Welcome":
            place = self.rng.randrange(2)
            self.story.append(("tile", place))
            self.player.tap(self.player.box(welcome.TILES[place]))
            until(lambda: int(self.player.read("SidePick")) == place + 1)
            self.do(self.player.press, "OK")
        else:
            left, top = (tree.PITCH * self.rng.randrange(*span) for span in ((2, 50), (8, 14)))
            strip = tree.CANVAS.slice(left, tree.PITCH)
            self.do(self.tap, strip._replace(y=strip.y + top, height=tree.PITCH))

    def tap(self, box):
        self.player.answered(lambda: self.player.tap(self.player.box(box)))

    def check(self):
        before = self.path.stat().st_ino
        self.player.x("key", "ctrl+s")
        until(lambda: self.path.stat().st_ino != before)
        copy = WorkbookFile(shutil.copy(self.path, self.path.with_stem(f"at {len(self.story)}")))
        copy.set("FirstSheet", self.player.sheet)
        copy.save()
        with (
            TemporaryDirectory() as scratch,
            desktop.screen() as display,
            desktop.playing(display, copy.path, scratch) as fresh,
        ):
            if self.window:
                fresh.resize(*self.window)
            with suppress(TimeoutError):
                until(lambda: look_alike(self.player, fresh), seconds=30)
                return
            self.player.screenshot(self.path.with_name("played.png"))
            fresh.screenshot(self.path.with_name("fresh.png"))
        pytest.fail(f"The two pictures in {self.path.parent} differ, after {self.story}")


def look_alike(*players):
    for player in players:
        player.x("mousemove", 1, 1)
    # After a visit to Games, LibreOffice may still report the size of its frozen head.
    one, other = (player.pixels(players[-1].cells_in_view()) for player in players)
    width = players[-1].view.VisibleAreaOnScreen.Width
    return len(one) == len(other) and strays(one, other, width) <= STRAY_BYTES


def strays(one, other, width):
    """Count the bytes that differ by more than an edge that is smoothed half a pixel further on."""
    around = [3 * (down * width + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]

    def is_near(byte, picture, place):
        near = [picture[(place + step) % len(picture)] for step in around]
        return min(near) - SHADE <= byte <= max(near) + SHADE

    changed = (i for i, (a, b) in enumerate(zip(one, other, strict=True)) if abs(a - b) > SHADE)
    return sum(not (is_near(one[i], other, i) and is_near(other[i], one, i)) for i in changed)


def session_after_a_win(start, path, board, seed):
    """Return a session that is on Play, with a win line on the board."""
    rng = Random(seed)
    with Workbook(path, seed=seed) as book:
        two_players(book).pick("Board", board)
        while not book.read("OrderLines"):
            if book.read("Banner"):
                book.press("New game")
            book.click(rng.choice(book.match.game.position.free))
    session = RandomSession(start(path, seed=seed), path, seed)
    session.player.tab("Play")
    return session


@pytest.mark.long
def test_the_lines_of_a_game_do_not_come_back_with_its_board(start, path):
    session = session_after_a_win(start, path, "3x3", seed=1)
    for line in ("play again", "board ultimate", "board 3x3"):
        session.do(session.player.enter, line)
    for _ in range(6):
        session.step()
    session.check()


@pytest.mark.long
@pytest.mark.parametrize(("seed", "board"), list(enumerate(RULES)))
def test_a_random_session_looks_like_its_workbook_opened_afresh(start, path, seed, board):
    session = session_after_a_win(start, path, board, seed)
    session.resize()
    for _ in range(3):
        session.check()
        for _ in range(8):
            session.step()
    session.check()

from dataclasses import replace
from unittest import mock

import pytest

from tests.positions import moves_to, open_positions
from tests.workbooks import FIRST_WINS
from tictactoe import Position
from tictactoe.game.minimax import alpha_beta
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.settings import Settings
from tictactoe.match.tree import grow, visited
from tictactoe.workbook.layout import tree as layout
from tictactoe.workbook.layout.colouring import LETTERS
from tictactoe.workbook.render.tree import counts
from tictactoe.workbook.render.tree import render as render_grown


def tree(match):
    return grow(match.game, match.tree_path, match.pruning)


def render(match, games):
    return render_grown(replace(match, tree=tree(match)), games)


def test_against_the_computer_it_opens_before_its_last_move_and_shows_all_replies_to_that():
    found = tree(Match(game=Game(moves=(0, 1, 4))))
    assert (found.moves, found.player, found.score, found.chosen) == ((0,), 2, 0, 1)
    assert [b.square for b in found.branches if b.score == 0] == [4]
    assert [(b.square, b.score) for b in found.replies if b.score < 0] == [
        (3, -1),
        (4, -1),
        (6, -1),
    ]
    assert len(found.replies) == 7


def test_a_click_on_a_reply_goes_two_moves_down():
    top, middle = layout.Plan(3).slot(1, 0, 7)
    cell = layout.ORIGIN[0] + top + 2, layout.ORIGIN[1] + middle
    assert layout.moves_at(3, tree(Match(game=Game(level="", moves=(0,)))), cell) == (4, 1)


def test_the_grey_branches_are_those_that_alpha_beta_never_visits():
    cuts = 0
    for position in [p for p in open_positions() if len(p.free) in (5, 6)][::40]:
        moves = moves_to(position)
        found = tree(Match(game=Game(level="", moves=moves), pruning=True))
        after, played = position.play(found.chosen), []
        real = Position.play
        with mock.patch.object(
            Position, "play", lambda p, s, log=played, real=real: log.append((p, s)) or real(p, s)
        ):
            alpha_beta(position, position.turn)
        assert [r.square for r in found.replies if not r.is_pruned] == [
            s for p, s in played if p == after
        ]
        cuts += any(reply.is_pruned for reply in found.replies)
    assert cuts > 20


def test_the_searches_are_counted_unless_the_board_is_too_large():
    assert visited(Position.empty()) == (549_946, 18_297)
    assert "too large" in counts(grow(Game("4x4"), (), True))[0]


@pytest.mark.parametrize(("size", "moves"), [(3, ()), (4, (5,)), (5, (12,)), (3, FIRST_WINS)])
def test_every_board_fits_the_canvas_and_can_be_clicked(size, moves):
    match = Match(game=Game(f"{size}x{size}", "", moves=moves), pruning=True)
    found, (cells, notes, _) = tree(match), render(match, None)
    squares = [LETTERS[paint] for paint in ("free", "one", "two", "one_lit", "two_lit")]
    shown = [*found.branches, *(reply for reply in found.replies if not reply.is_pruned)]
    assert sum(map(notes["TreePaint"].count, squares)) == (1 + len(shown)) * size**2
    assert len(notes["TreePaint"]) <= len(cells) < 8000
    clicked = {layout.board_at(size, len(found.branches), cell) for cell in cells}
    assert len(clicked - {None}) == len(found.branches) + len(found.replies)


@pytest.mark.parametrize(("size", "moves"), [(4, (5, 0)), (5, (12, 0))])
def test_the_branch_from_a_move_in_the_upper_row_leaves_its_score_and_passes_between_the_boards(
    size, moves
):
    cells, *_ = render(Match(game=Game(f"{size}x{size}", "Random", moves=moves)), None)
    top, middle = layout.Plan(size).slot(0, 0, size**2 - 1)
    row, column = layout.ORIGIN[0] + top + size + 2, layout.ORIGIN[1] + middle + size // 2 + 1
    pieces = [cells[row + down, column].strip("─ ") for down in range(size + 5)]
    assert pieces == ["┐", "┼", *"│" * (size + 3)]


def test_a_name_with_a_full_stop_stays_whole():
    cells, *_ = render(Match(Settings(name1="Dr. No"), Game(level="", moves=(4, 0))), None)
    assert {"Dr. No (X) to move", "Every score is for Dr. No (X)"} <= set(cells.values())

import pytest

from harness.positions import open_positions
from tictactoe import Position, analyse, minimax


@pytest.mark.parametrize(
    ("prune", "visited"), [(True, 18_297), pytest.param(False, 549_946, marks=pytest.mark.long)]
)
def test_from_the_empty_board_it_visits_the_known_number_of_positions(prune, visited):
    assert minimax(Position.empty(), prune) == (0, 0, visited)


@pytest.mark.long
def test_the_fast_solver_agrees_with_it_on_every_3x3_position():
    for position in open_positions():
        found, verdicts = minimax(position, prune=True), analyse(position)
        assert (
            found.score == verdicts[found.square].score == max(v.score for v in verdicts.values())
        )
        assert len(position.free) > 4 or minimax(position)[:2] == found[:2]


def test_a_board_too_large_points_to_analyse_and_a_finished_one_has_no_move():
    with pytest.raises(ValueError, match="Use analyse"):
        minimax(Position.empty(4))
    assert minimax(Position.parse("XXX/OO./...")) == (-1, None, 1)


@pytest.mark.parametrize("prune", [False, True])
def test_both_searches_give_a_win_a_draw_and_a_loss_their_scores_and_a_move(prune):
    boards = ["XOX/OO./.XX", "XOX/XOO/OX.", "XOX/.O./XXO"]
    assert [minimax(Position.parse(board), prune)[:2] for board in boards] == [
        (1, 5),
        (0, 8),
        (0, 3),
    ]
    assert minimax(Position.parse("XO./.X./X.O"), prune).score == -1


def test_it_prunes_only_when_it_is_asked_to():
    position = Position.parse("XO./.X./...")
    assert minimax(position) == minimax(position, False) != minimax(position, True)

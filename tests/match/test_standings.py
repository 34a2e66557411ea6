from itertools import permutations

from tictactoe.match.standings import Tally, count, ranked


def test_each_result_is_counted_under_its_own_name():
    results = ["won"] * 3 + ["lost"] * 2 + ["tied"]
    assert count(results) == Tally(played=6, won=3, lost=2, tied=1)


def test_a_win_is_one_point_and_a_draw_is_half_a_point():
    assert Tally(played=7, won=2, lost=2, tied=3).points == 3.5


def test_points_decide_then_losses_then_wins_then_the_name():
    in_order = {
        "Unbeaten": ["tied"] * 5,
        "Often loses": ["won", "won", "lost", "lost", "lost"],
        "No losses": ["tied", "tied"],
        "won": ["won", "lost"],
        "Won too": ["won", "lost"],
        "Drew": ["tied", "tied", "lost"],
    }
    for results in permutations(in_order.items()):
        assert [name for name, _ in ranked(dict(results))] == list(in_order)

from itertools import permutations

from tictactoe.classroom.standings import Tally, count, ranked


def test_each_result_is_counted_under_its_own_name():
    results = ["won"] * 3 + ["lost"] * 2 + ["tied"]
    assert count(results) == Tally(played=6, won=3, lost=2, tied=1)


def test_wins_decide_then_ties_then_losses_then_the_name():
    in_order = {
        "Wins": ["won", "won", "lost", "lost", "lost"],
        "Ties": ["won", "tied", "lost", "lost"],
        "No losses": ["won"],
        "ann": ["won", "lost"],
        "Bob": ["won", "lost"],
    }
    for results in permutations(in_order.items()):
        assert [name for name, _ in ranked(dict(results))] == list(in_order)

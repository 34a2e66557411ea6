"""Ultimate's score, search, levels and words."""

import re
import subprocess
import sys
from collections import Counter
from functools import cache
from math import inf, tanh
from random import Random

import pytest

from tests.game.ultimate.positions import FIRST
from tictactoe.game import look_ahead
from tictactoe.game.engine import LOST
from tictactoe.game.ultimate import engine, explanations, search
from tictactoe.game.ultimate.score import PROVED, Node, rate_moves, score
from tictactoe.game.ultimate.search import best_move, move_values
from tictactoe.game.ultimate_position import LINES, NAMES, SQUARES, locate, marked
from tictactoe.game.values import Verdict

PLAYERS = engine.UltimateEngine.players


@cache
def game(seed):
    """The open positions of a random game."""
    rng, positions = Random(seed), [FIRST]
    while not positions[-1].outcome():
        positions.append(positions[-1].play(rng.choice(positions[-1].free)))
    return positions[:-1]


def positions(games, last=81):
    return [position for seed in range(games) for position in game(seed)[-last:]]


def endings(games, room):
    return [p for p in positions(games, last=room) if Node.of(p).moves_left <= room]


@cache
def truth(position):
    """Plain minimax, for the side to move."""
    if outcome := position.outcome():
        return -1 if outcome.winner else 0
    best = -1
    for square in position.free:
        if (best := max(best, -truth(position.play(square)))) == 1:
            break
    return best


def test_the_search_plays_by_the_same_rules_and_its_ratings_are_near_the_scores():
    gaps = []
    for position in positions(8):
        node = Node.of(position)
        moves, _ = rate_moves(node)
        assert sorted(SQUARES[board][place] for _, board, place in moves) == list(position.free)
        for rating, board, place in moves:
            after = Node.of(position.play(SQUARES[board][place]))
            assert node.play(board, place) == after
            gaps.append(abs(rating + score(after)))
    assert sum(gaps) / len(gaps) < 0.01 and max(gaps) < 1


def test_the_score_is_the_same_in_a_mirror():
    moves = [position.last for position in game(1)[1:40]]
    scores = [
        score(Node.of(FIRST.after(image[square] for square in moves)))
        for image in FIRST.grid.symmetries
    ]
    assert 0 < abs(scores[0]) < PROVED and scores == pytest.approx([scores[0]] * 8)


@pytest.mark.parametrize("budget", [0, 20, 200])
def test_whatever_is_called_a_proof_is_true(budget):
    seen = Counter()
    for position in endings(40, room=10):
        for square, value in move_values(position, budget).items():
            seen[value.result] += 1
            assert not value.is_exact or value.score == -truth(position.play(square))
            assert value.is_exact or -1 < value.score < 1
        square, value = best_move(position, budget, Random(0))
        if value.is_exact:
            assert value.score == truth(position) == -truth(position.play(square))
    assert {"win", "draw", "loss", "estimate"} == set(seen)


def test_a_search_to_the_end_of_every_game_guesses_nothing():
    for position in endings(40, room=10):
        node = Node.of(position)
        for beta in (-0.5, -0.01, 0.01, 0.5):
            found = search.Searcher(budget=1e6).alpha_beta(
                node, node.moves_left, beta - 0.001, beta
            )
            assert found == 0 or abs(found) > PROVED
            assert (found >= beta) == (truth(position) >= beta)


def test_an_ending_is_solved_outright():
    for position in endings(20, room=9):
        assert all(value.is_exact for value in engine.UltimateEngine().analyse(position).values())


def test_a_counted_win_takes_just_that_many_moves():
    seen = Counter()
    for position in positions(12, last=6):
        for square, value in move_values(position, 500).items():
            if value.result == "win" and value.plies:
                moves = (value.plies + 1) // 2
                seen[moves] += 1
                assert look_ahead.wins_within(position, square, moves)
                assert moves == 1 or not look_ahead.wins_within(position, square, moves - 1)
    assert set(seen) == {1, 2, 3}


def test_values_cover_every_free_square_and_early_ones_are_estimates_of_one_depth():
    values = engine.UltimateEngine(effort=1 / 20).analyse(FIRST)
    assert tuple(values) == FIRST.free
    [(result, depth)] = {(value.result, value.depth) for value in values.values()}
    assert result == "estimate" and depth > 1


def test_a_larger_budget_looks_further_and_no_search_runs_far_over(monkeypatch):
    rated = []
    monkeypatch.setattr(search, "rate_moves", lambda node: rated.append(node) or rate_moves(node))
    depths = []
    for budget in (30, 300, 3000):
        rated.clear()
        depths.append(best_move(game(0)[12], budget, Random(0))[1].depth)
        assert len(set(rated)) == len(rated) <= budget + 1
    assert depths[0] < depths[1] < depths[2]


@pytest.mark.parametrize("level", PLAYERS)
def test_a_level_takes_a_win(level):
    chances = [p for p in positions(30, last=3) if any(wins(p, square) for square in p.free)]
    assert chances
    assert all(wins(p, PLAYERS[level](p, Random(0)).square) for p in chances)


def wins(position, square):
    outcome = position.play(square).outcome()
    return bool(outcome and outcome.winner)


def test_classic_never_allows_a_win_at_once_that_it_could_prevent():
    def is_safe(position, square):
        after = position.play(square)
        return not any(wins(after, reply) for reply in after.free)

    risky = [p for p in positions(15, last=8) if len({is_safe(p, s) for s in p.free}) == 2]
    assert risky
    assert all(is_safe(p, PLAYERS["classic"](p, Random(0)).square) for p in risky)


def play(x, o, rng):
    position, moves = FIRST, []
    while not position.outcome():
        moves.append((x, o)[len(moves) % 2](position, rng))
        position = position.play(moves[-1])
    return position.outcome().winner, tuple(moves)


def player(level):
    if level == "random":
        return lambda position, rng: rng.choice(position.free)
    return lambda position, rng: PLAYERS[level](position, rng).square


@pytest.mark.parametrize(("level", "below"), [("beginner", "random"), ("classic", "beginner")])
def test_a_level_beats_the_one_below_even_when_second_and_its_games_vary(level, below):
    games = [play(player(below), player(level), Random(seed)) for seed in range(20)]
    assert sum({"O": 1, None: 0.5, "X": 0}[winner] for winner, _ in games) >= 14
    assert len({play(player(level), player(level), Random(seed)) for seed in range(5)}) == 5


def test_beginner_loses_to_a_child_who_has_grasped_the_sending():
    def child(position, rng):
        def appeal(square):
            after = position.play(square)
            gives_a_board = any(takes(after, reply, after.turn) for reply in after.free)
            return takes(position, square, position.turn), not gives_a_board, rng.random()

        return max(position.free, key=appeal)

    winners = [play(child, player("beginner"), Random(seed))[0] for seed in range(20)]
    assert winners.count("X") > 2 * winners.count("O")


def test_a_seed_gives_the_same_move_in_a_new_process_as_in_one_that_has_searched_before():
    moves = [position.last for position in game(2)[1:25]]
    code = f"""
from random import Random
from tictactoe.game import ultimate_position as position
from tictactoe.game.ultimate import search
print(search.best_move(position.UltimatePosition().after({moves}), 1000, Random(5)))"""
    new = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
    best_move(FIRST.after(moves), 2000, Random(6))
    assert str(best_move(FIRST.after(moves), 1000, Random(5))) == new


def takes(position, square, side):
    """Whether that side's mark on the square would complete a line of its small board."""
    board, place = locate(square)
    marks = marked(position.boards[board], place, side)
    return any(all(marks[p] == side for p in line) for line in LINES if place in line)


def test_every_claim_in_a_reason_or_a_hint_is_true():
    seen = set()
    for before in positions(12):
        square, value = best_move(before, 30, Random(0))
        after, (board, place) = before.play(square), locate(square)
        me, you, outcome = before.turn, after.turn, after.outcome()
        lines = [sorted(after.boards[board][p] for p in line) for line in LINES if place in line]
        open_squares = [s for s in range(81) if after.large[locate(s)[0]] == "." and not after[s]]
        claims = {
            "third board in a row|wins the game": outcome and outcome.winner == me,
            "(Won|wins) a board": after.large[board] == me,
            "Blocked|blocks": takes(before, square, you),
            "two in a row": [".", me, me] in lines,
            "any open board": list(after.free) == open_squares,
            f"to the (?!{NAMES[place]})": False,
            "[Ss]ends": after.free and set(after.free) <= set(SQUARES[place]),
            "cannot win a board": not any(takes(after, reply, you) for reply in after.free),
            "forces a win": value.result == "win",
            "look(s|ed) best": not value.is_exact,
            "only (free )?square": len(before.free) == 1,
            "draw|safe move": value == Verdict("draw", None),
            f"{LOST}|You can win this": value.result == "loss",
        }
        for words in (
            explanations.searched_reason(before, square, value),
            explanations.hint(before, square, value),
        ):
            assert before.grid.name(square) in words
            made = {claim for claim in claims if re.search(claim, words)}
            assert all(claims[claim] for claim in made), words
            seen |= made
    assert len(seen) == len(claims) - 1


def full_width(node, depth):
    """Minimax over the ratings, with nothing left out."""
    moves, _ = rate_moves(node)
    if depth == 1:
        return moves[0][0]
    return max(-full_width(node.play(board, place), depth - 1) for _, board, place in moves)


def test_without_its_guesses_the_search_is_minimax_and_with_them_it_is_close_for_less(monkeypatch):
    def searched():
        searches = [search.Searcher(budget=1e6) for _ in nodes]
        scores = [
            [own.alpha_beta(node, depth) for depth in (1, 2, 3, 4)][-1]
            for own, node in zip(searches, nodes, strict=True)
        ]
        return scores, sum(1e6 - own.budget for own in searches)

    nodes = [Node.of(game(seed)[made]) for seed in range(3) for made in (10, 20)]
    wanted, (guessed, little) = [full_width(node, 4) for node in nodes], searched()
    monkeypatch.setattr(search, "MAX_FALL", inf)
    monkeypatch.setattr(search, "MAX_RISE", inf)
    monkeypatch.setattr(search, "_reduction", lambda *_: 0)
    exact, much = searched()
    assert exact == pytest.approx(wanted) and guessed == pytest.approx(wanted, abs=0.02)
    assert little < much / 2


def test_an_estimate_is_the_score_of_a_search_of_the_depth_that_it_gives():
    position, depths = game(0)[20], set()
    for budget in (0, 5, 25, 80):
        values = move_values(position, budget).values()
        for found, depth in (max(values), best_move(position, budget, Random(0))[1]):
            wanted = 0.99 * tanh(full_width(Node.of(position), depth))
            assert found == pytest.approx(wanted, abs=0.01)
            depths.add(depth)
    assert depths >= {1, 2, 3}

import re
from random import Random

import pytest

from harness.positions import MISERE, random_game
from tictactoe import Estimate, Position, Verdict, analyse, choose, start
from tictactoe.game import engine, levels, review
from tictactoe.game.notation import parse_moves
from tictactoe.game.rules import RULES

EXACT = [RULES["3x3"], RULES["Vanishing"], MISERE]
ULTIMATE = start("ultimate")
EVEN, WIN, LOSS = Estimate(0, 1), Verdict("win", None), Verdict("loss", None)


def played_by(first, x, o, rng):
    """Return the moves of a game between two levels. "hint" plays what Hint says."""
    position, moves = first, []
    while not position.outcome():
        level = x if position.turn == "X" else o
        choice = levels.hint(position, rng) if level == "hint" else choose(position, level, rng)
        moves.append(choice.square)
        position = position.play(choice.square)
    return moves


@pytest.mark.parametrize("rules", EXACT, ids=lambda rules: rules.name)
def test_the_review_marks_just_the_moves_that_gave_a_result_away(rules):
    rng, first = Random(1), rules.first
    for _ in range(6):
        moves, worse = random_game(first, rng), {}
        for ply, played in enumerate(moves):
            values = analyse(first.after(moves[:ply]))
            best = max(value.score for value in values.values())
            if values[played].score < best:
                worse[ply + 1] = values[played], [s for s in values if values[s].score == best]
        found = review.mistakes(first, moves)
        assert [mistake.ply for mistake in found] == list(worse)
        for ply, played, better, words in found:
            assert played == moves[ply - 1] and better in worse[ply][1]
            assert ("lost" in words or "loses" in words) == (worse[ply][0].result == "loss")
        winner = first.after(moves).outcome().winner
        losers = [m for m in found if "XO"[m.ply % 2] == winner and " los" in m.words]
        assert [m for m in found if "lost the game" in m.words] == losers[-1:]


def check_against_hint_and_values(first, moves):
    """Check that no mark is on Hint's move, or on a move that Values proves to be as good."""
    found = review.mistakes(first, moves)
    for ply, played, better, words in found + review.advice(first, moves):
        position = first.after(moves[: ply - 1])
        values = analyse(position)
        assert levels.hint(position, Random(ply)).square != played, words
        if values[played].is_exact or values[better].is_exact:
            assert values[played].rank < values[better].rank, words
        assert "would have won" not in words or values[better].result == "win"
        assert "been safe" not in words or values[better].result == "draw"
        assert "gave up" not in words or values[played].result == "draw"
        assert " los" not in words or values[played].result == "loss"
    return found


@pytest.mark.parametrize("name", RULES)
def test_the_review_contradicts_neither_hint_nor_a_proved_result(name):
    rng, games = Random(1), 1 if RULES[name].is_slow else 6
    played = [played_by(start(name), "random", "classic", rng) for _ in range(games)]
    assert sum(len(check_against_hint_and_values(start(name), moves)) for moves in played)


@pytest.mark.long
@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("x", ["random", "beginner", "classic", "hint"])
def test_nor_does_it_in_games_between_other_levels(name, x):
    for seed in range(2):
        moves = played_by(start(name), x, "classic", Random(seed))
        found = check_against_hint_and_values(start(name), moves)
        assert x != "hint" or not [mistake for mistake in found if mistake.ply % 2]


def test_a_win_that_the_quick_search_cannot_prove_is_not_a_mistake():
    moves = parse_moves(
        ULTIMATE,
        "f6 h7 e1 d2 b6 e9 d8 c5 i5 g4 a1 a3 c9 h9 d7 c1 i3 i9 g9 c8 i6 h8 d4 b2 e5 i4 g3 b8 a8 a5 "
        "b4 f1 h3 e8 b7 f2 h4 d3 a7 g5 a6 b9 d9 c7 a9",
    )
    assert analyse(ULTIMATE.after(moves[:40]))[moves[40]].result == "win"
    assert 41 not in [mistake.ply for mistake in review.mistakes(ULTIMATE, moves)]


def test_hint_gives_up_a_guess_that_the_review_would_mark(monkeypatch):
    moves = played_by(ULTIMATE, "random", "classic", Random(1))
    guess = next(m for m in review.mistakes(ULTIMATE, moves) if "looks like" in m.words)
    position = ULTIMATE.after(moves[: guess.ply - 1])
    for found, hinted in (EVEN, guess.better), (LOSS, guess.better), (WIN, guess.played):
        answer = guess.played, found
        monkeypatch.setattr("tictactoe.game.ultimate.engine._best", lambda *_, a=answer: a)
        square, reason = levels.hint(position)
        assert square == hinted and (engine.LOST in reason) == (found == LOSS)


@pytest.fixture
def marked(monkeypatch):
    """Review a game of Ultimate that O wins, with an engine that says what the test tells it."""
    moves = played_by(ULTIMATE, "random", "classic", Random(1))
    assert ULTIMATE.after(moves).outcome().winner == "O"

    def marked(script, deeper=None):
        """A script maps a move's number to its value, and to the value of all the other moves."""

        class Scripted(engine.Engine):
            def analyse(self, position):
                is_deeper = deeper is not None and self.effort == review.DEEPER_EFFORT
                told = deeper if is_deeper else script
                played, others = told.get(position.plies + 1, (EVEN, EVEN))
                return dict.fromkeys(position.free, others) | {moves[position.plies]: played}

        monkeypatch.setattr(review, "engine_of", lambda _, effort: Scripted(effort))
        found = review.mistakes(ULTIMATE, moves)
        return {m.ply: re.sub(r"\b[a-i]\d\b", "@", m.words.split(", ", 2)[2]) for m in found}

    return marked


def falls(by):
    return Estimate(0.1 - by, 1), Estimate(0.1, 1)


def test_the_loser_is_marked_for_a_smaller_drop_than_the_winner(marked):
    assert list(marked({1: falls(0.14), 3: falls(0.16), 2: falls(0.39), 4: falls(0.41)})) == [3, 4]


def test_only_the_worst_suspects_are_searched_again_and_the_deeper_search_decides(marked):
    script = {ply: falls(0.41 + ply / 100) for ply in range(1, 11)}
    assert list(marked(script)) == [4, 5, 6, 7, 8, 9, 10]
    assert list(marked(script, deeper={1: falls(0.5), 9: falls(0.5)})) == [9]


@pytest.mark.parametrize(
    ("played", "others", "words"),
    [
        (Verdict("draw", None), WIN, "gave up a win: @ would have won."),
        (LOSS, WIN, "loses against best play: @ would have won."),
        (LOSS, EVEN, "loses against best play: @ looks better."),
        (Estimate(-0.5, 1), EVEN, "looks like a mistake: @ looks better."),
        (
            Verdict("loss", 2),
            Estimate(-0.8, 1),
            "allowed a win on the next move: @ would have prevented that.",
        ),
        (Estimate(0.9, 1), WIN, None),
        (Estimate(-0.9, 1), WIN, None),
        (LOSS, Estimate(-0.8, 1), None),
        (Estimate(0.6, 1), Estimate(0.9, 1), None),
    ],
)
def test_only_what_is_proved_is_said_as_a_fact(marked, played, others, words):
    assert marked({3: (played, others)}).get(3) == words


def test_no_guess_is_made_near_the_end(marked, monkeypatch):
    monkeypatch.setattr(review, "ENDGAME", 79)
    assert list(marked({2: falls(0.5), 3: falls(0.5)})) == [2]


@pytest.mark.parametrize(
    ("board", "moves", "advice"),
    [
        (
            "3x3",
            "a1 b1 b2 c3 a3 c1 a2",
            ["Your move 2, b1, lost the game: b2 would have been safe."],
        ),
        ("3x3", "a1 b2 b1 a3 c1", ["Your move 4, a3, missed a block: c1 was needed."]),
        (
            "3x3",
            "a1 b1 b2 a2 c3",
            [
                "Your move 4, a2, missed a block: c3 was needed.",
                "Your move 2, b1, lost the game: b2 would have been safe.",
            ],
        ),
        ("3x3", "a1 a2 b1 b2 c3 c2", ["Your move 5, c3, missed a win: c1 would have won at once."]),
        ("3x3", "b2 a1 c3 a3 a2 c2 b1 b3 c1", []),
        ("3x3", "a1 b1", []),
        ("3x3", "", []),
        ("4x4", "a1 a2 b1 b2 c1 c3 d1", ["Your move 6, c3, missed a block: d1 was needed."]),
    ],
)
def test_advice_names_the_losers_most_basic_error_first(board, moves, advice):
    found = review.advice(start(board), parse_moves(start(board), moves))
    assert [mistake.with_owner("Your") for mistake in found] == advice


@pytest.mark.parametrize("name", RULES)
def test_whoever_loses_by_playing_at_random_gets_advice_on_their_own_moves(name):
    rng, lost = Random(2), 0
    while lost < (1 if name == "5x5" else 3):
        moves = played_by(start(name), "random", "classic", rng)
        if start(name).after(moves).outcome().winner == "O":
            lost += 1
            assert {mistake.ply % 2 for mistake in review.advice(start(name), moves)} == {1}


def test_the_better_move_is_the_same_each_time():
    moves = [4, 1, 0, 8, 3, 5, 6]
    assert len({review.advice(Position.empty(), moves)[0] for _ in range(12)}) == 1


def test_expert_boasts_of_a_trap_only_if_it_chose_one_and_it_worked():
    first = Position.empty()
    bait = choose(first, "expert", Random(1)).square
    for reply, value in analyse(first.play(bait)).items():
        boast = review.sprung_trap(first, [bait, reply])
        assert boast.startswith("I set a trap with") == (value.result == "loss")
    had_to_block = [0, 4, 1, 2, 8]
    assert analyse(first.after(had_to_block))[6].result == "win"
    assert review.sprung_trap(first, had_to_block) == ""


@pytest.mark.parametrize("name", ["3x3", "Vanishing", "Ultimate"])
def test_there_is_no_boast_before_there_has_been_a_reply(name):
    assert review.sprung_trap(start(name), []) == review.sprung_trap(start(name), [0]) == ""


def test_a_boast_names_the_bait_and_the_move_that_took_it():
    boast = review.sprung_trap(start("Vanishing"), [0, 4, 8, 2])
    assert boast == "I set a trap with c3, and c1 fell into it!"


def test_a_study_always_names_a_move_of_the_loser_and_calls_a_guess_an_estimate(monkeypatch):
    moves = played_by(ULTIMATE, "random", "classic", Random(1))
    script = {3: falls(0.02), 4: falls(0.09), 5: falls(0.05)}

    class Scripted(engine.Engine):
        def analyse(self, position):
            played, others = script.get(position.plies + 1, (EVEN, EVEN))
            return dict.fromkeys(position.free, others) | {moves[position.plies]: played}

    monkeypatch.setattr(review, "engine_of", lambda _, effort: Scripted(effort))
    [mistake], leads = review.study(ULTIMATE, moves)
    assert mistake.ply == 5 and "cost the most, by an estimate" in mistake.words
    assert set(leads) == {("", False)}


def test_a_study_says_who_leads_after_each_move():
    found = review.study(start("3x3"), [0, 1, 2, 3, 8, 4])
    sides = [lead.side for lead in found.leads]
    assert sides == ["", "X", "", "X", "X", "X"] and all(lead.is_proved for lead in found.leads)

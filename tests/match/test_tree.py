from dataclasses import replace
from random import Random
from unittest import mock

import pytest

from tests.positions import MISERE, moves_to, naive, open_positions, random_game
from tictactoe import Position, analyse
from tictactoe.game.counting import visited
from tictactoe.game.minimax import alpha_beta
from tictactoe.game.rules import RULES
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.settings import Settings
from tictactoe.match.tree import Tree, grow
from tictactoe.workbook import typed_json
from tictactoe.workbook.layout import tree as layout
from tictactoe.workbook.layout.tree_plan import Plan
from tictactoe.workbook.render import THINKING, tree_words
from tictactoe.workbook.render.tree import render

ULTIMATE = tuple(random_game(RULES["Ultimate"].first, Random(1)))
GAMES = [
    Game("3x3", "", moves=()),
    Game("3x3", "", moves=(0, 3, 1, 4, 2)),
    Game("4x4", "Random", moves=(5, 0)),
    Game("4x4", "Random", moves=(5, 15)),
    Game("5x5", "Random", moves=(12, 0)),
    Game("Vanishing", "", moves=(0, 3, 1, 4, 8, 6)),
    Game("Ultimate", "Random", moves=ULTIMATE[:36]),
]


def grown(game, pruning=False, **more):
    return Match(game=game, pruning=pruning, tree=grow(game, (), pruning), **more)


def labels(branches):
    return {square: score and score.label for square, score in branches}


class Drawing:
    """The picture, read back as a person would: by its cards, and along its lines."""

    def __init__(self, match):
        self.tree, self.plan = match.tree, Plan.of(match.game.start)
        self.cells, notes, self.spoken = render(match, None)
        self.paints = layout.PAINT.paints(notes["TreePaint"])

    def boards(self, level):
        branches = self.tree.level(level)
        for place, (square, _) in enumerate(branches):
            yield square, layout.on_sheet(self.plan.board(level, place, len(branches)))

    def under(self, board):
        return board[0] + self.plan.span, board[1] + (self.plan.span - 1) // 2

    def scores(self, level):
        return {square: self.cells[self.under(board)] for square, board in self.boards(level)}

    def reached(self, level, colours):
        """The cards that lines of those colours join to the score above the level."""
        above = layout.on_sheet(self.plan.top_board)
        row, column = self.under(dict(self.boards(0))[self.tree.chosen] if level else above)
        lines = []
        for (r, c), paint in self.paints.items():
            if isinstance(paint, layout.Joint):
                lines += [{(r, c), (r + 1, c)}] * (paint.left in colours)
                lines += [{(r + 1, c), (r + 1, c + 1)}] * (paint.bottom in colours)
        joined = {(row + 1, column + 1)}
        while further := [line for line in lines if len(line & joined) == 1]:
            joined = joined.union(*further)
        return {
            (end, square)
            for end in (0, 1)
            for square, board in self.boards(end)
            if (board[0], self.under(board)[1] + 1) in joined
        }


def test_against_the_computer_it_opens_before_its_last_move_and_shows_all_replies_to_that():
    tree = grow(Game(moves=(0, 1, 4)), (), False)
    assert (tree.moves, tree.player, tree.score.label, tree.chosen) == ((0,), 2, "0", 1)
    assert labels(tree.branches) == dict.fromkeys(range(1, 9), "-1") | {4: "0"}
    assert labels(tree.replies) == dict.fromkeys(range(2, 9), "0") | {3: "-1", 4: "-1", 6: "-1"}


def test_the_highest_moves_and_the_lowest_replies_are_marked_and_have_red_branches():
    drawing = Drawing(grown(Game(moves=(0, 1))))
    for level, wanted in enumerate([{4: "► 0"}, {3: "► -1", 4: "► -1", 6: "► -1"}]):
        assert {s: words for s, words in drawing.scores(level).items() if "►" in words} == wanted
        assert drawing.reached(level, [layout.LIT]) == {(level, square) for square in wanted}
    said = set(drawing.cells.values())
    assert "MAX: Computer (O) takes the highest, 0" in said
    assert "MIN: after b1, Player 1 (X) takes the lowest, -1" in said
    assert drawing.spoken.startswith("Computer (O) to move. MAX: ") and "b2 0" in drawing.spoken


def test_a_move_that_is_cut_shows_only_what_alpha_beta_knows():
    drawing = Drawing(grown(Game(level="", moves=(0, 8)), pruning=True))
    assert (drawing.tree.chosen, drawing.scores(0)[3]) == (3, "≤ +1")
    assert list(drawing.scores(1).values()) == ["► +1"] + ["cut"] * 5
    assert "MIN: b1 holds a2 to +1, and MAX has +1" in drawing.spoken


def replies_tried(position):
    """For each move, the replies that the textbook's alpha-beta makes."""
    played, real = [], Position.play
    with mock.patch.object(Position, "play", lambda p, s: played.append((p, s)) or real(p, s)):
        alpha_beta(position, position.turn)
    afters = {square: position.play(square) for square in position.free}
    return {square: [s for p, s in played if p == after] for square, after in afters.items()}


@pytest.mark.parametrize("every", [24, pytest.param(1, marks=pytest.mark.long)])
def test_in_every_pruned_tree_the_scores_and_the_cuts_are_alpha_betas(every):
    bounds = 0
    for position in open_positions()[::every]:
        tree, tried = (
            grow(Game(level="", moves=moves_to(position)), (), True),
            replies_tried(position),
        )
        assert [square for square, score in tree.replies if score] == tried[tree.chosen]
        for square, score in tree.branches:
            after = position.play(square)
            seen = [-naive(after)[reply].score for reply in tried[square]]
            assert score.number == min(seen, default=naive(position)[square].score)
            assert score.is_bound == (0 < len(seen) < len(after.free))
            bounds += score.is_bound
    assert bounds > 150


def test_the_searches_are_counted_unless_there_is_too_much():
    assert visited(Position.empty()) == (549_946, 18_297)
    for rules in ("4x4", "Vanishing"):
        match = grown(Game(rules), pruning=True)
        assert "too many positions to count" in tree_words.notes(match, match.tree)[0]


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.rules)
def test_every_card_is_whole_joined_to_its_own_parent_and_can_be_clicked(game, pruning):
    drawing = Drawing(grown(game, pruning))
    tree, squares = drawing.tree, [p for p in drawing.paints.values() if p in layout.SQUARES]
    assert typed_json.load(Tree, typed_json.dump(tree)) == tree
    assert len(squares) == (1 + len(tree.branches) + len(tree.replies)) * game.size**2
    for level in (0, 1) if tree.branches else ():
        cards = {(level, square) for square, _ in tree.level(level)}
        assert drawing.reached(level, [layout.PLAIN, layout.LIT]) == cards
        for square, board in drawing.boards(level):
            wanted = (tree.chosen, square) if level else (square,)
            assert layout.moves_at(game.start, tree, drawing.under(board)) == wanted
    assert layout.moves_at(game.start, tree, layout.ORIGIN) == ()


def test_on_vanishing_the_scores_are_exact_and_the_fading_marks_are_in_brackets():
    game = GAMES[5]
    drawing, values = Drawing(grown(game)), analyse(game.position)
    assert dict(drawing.tree.branches) == {
        square: (value.score, True, False) for square, value in values.items()
    }
    top, left = layout.on_sheet(drawing.plan.top_board)
    assert [drawing.cells[top + n, left] for n in range(3)] == ["(X)", "(O)", "O"]


@pytest.mark.parametrize("made", [0, 12, 30])
def test_on_ultimate_a_few_moves_are_shown_as_estimates_that_follow_from_their_replies(made):
    match = grown(Game("Ultimate", "Random", first=2, moves=ULTIMATE[: made + 1]))
    tree, notes = match.tree, " ".join(tree_words.notes(match, match.tree))
    assert len(tree.branches) <= 5 and tree.chosen == ULTIMATE[made] in dict(tree.branches)
    assert all(label.startswith("about") for label in labels(tree.branches + tree.replies).values())
    assert dict(tree.branches)[tree.chosen] == min(score for _, score in tree.replies)
    assert tree.score == max(score for _, score in tree.branches)
    assert tree.depth > 2 and f"from looking {tree.depth} moves ahead" in notes
    assert "At most 5 moves are shown" in notes


@pytest.mark.parametrize("name", RULES)
def test_a_moves_score_is_the_lowest_of_its_replies_and_the_top_has_the_highest(name):
    for seed in range(3):
        moves = tuple(random_game(RULES[name].first, Random(seed)))
        for made in range(len(moves), max(len(moves) - 12, 4), -2):
            tree = grow(Game(name, "Random", 2 - (made - 1) % 2, moves[:made]), (), seed == 1)
            scores = {square: score.number for square, score in tree.branches}
            seen = [score.number for _, score in tree.replies if score]
            assert tree.score.number == max(scores.values())
            assert not seen or scores[tree.chosen] == min(seen), (seed, made)


def test_only_the_outcome_says_who_has_won(monkeypatch):
    monkeypatch.setitem(RULES, MISERE.name, MISERE)
    assert labels(grow(Game(MISERE.name, "", moves=(0, 3, 1, 7)), (), False).branches)[2] == "-1"
    match = grown(Game(MISERE.name, "", moves=(0, 3, 1, 7, 2)))
    assert tree_words.title(match, match.tree)[0] == "The game is over: Player 2 (O) has won"
    match = grown(GAMES[1])
    assert tree_words.title(match, match.tree)[0] == "The game is over: Player 1 (X) has won"


def test_while_it_thinks_the_last_tree_stays_in_view():
    match = grown(GAMES[0])
    before, during = (render(m, None) for m in (match, replace(match, status=THINKING)))
    assert [words for cell, words in during.cells.items() if words != before.cells[cell]] == [
        THINKING
    ]


def test_a_name_with_a_full_stop_stays_whole():
    match = grown(Game(level="", moves=(4, 0)), settings=Settings(name1="Dr. No"))
    assert {"Dr. No (X) to move", "Every score is for Dr. No (X)"} <= set(
        Drawing(match).cells.values()
    )


@pytest.mark.parametrize("pruning", [False, True])
def test_a_heading_fits_its_bar_even_with_the_longest_name(pruning):
    settings = Settings(name1="n" * 40, name2="o" * 40)
    for moves in [(), (4, 1), (0, 4, 8), (4,)]:
        match = grown(Game(level="", moves=moves), pruning, settings=settings)
        assert max(map(len, tree_words.headings(match, match.tree))) <= 60
        assert render(match, None).notes["TreeHide"] == ("" if pruning else "PruneOn")

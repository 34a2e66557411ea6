"""The picture of a tree."""

from dataclasses import replace

import pytest

from tests.match.trees import GAMES, Drawing, grown
from tictactoe.match.game_state import Game
from tictactoe.match.settings import Settings
from tictactoe.match.tree import Tree
from tictactoe.workbook import typed_json
from tictactoe.workbook.layout import tree as layout
from tictactoe.workbook.render import THINKING, tree_words
from tictactoe.workbook.render.tree import render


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

"""The picture of a tree."""

from collections import Counter
from itertools import chain

import pytest

from harness.paints import cells_of
from harness.positions import moves_to, naive, open_positions
from harness.workbooks import DRAWN
from tests.match.trees import GAMES, ULTIMATE, Drawing, grown
from tictactoe import minimax
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.settings import Settings
from tictactoe.match.tree import Tree, grow
from tictactoe.workbook.layout import tree as layout
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.render import tree_text
from tictactoe.workbook.render.tree import render, tiles
from tictactoe.workbook.state import typed_json
from tictactoe.xlsx.addresses import corners_of

EDGES = [Game(moves=(4, reply)) for reply in (0, 3, 5, 8)]
EDGES += [Game("4x4", moves=(5, reply)) for reply in (8, 9)]
"""The move that is opened lies at an end of a shelf, or in its middle."""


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
    assert "MIN: b1 brings a2 down to +1. MAX has +1" in drawing.spoken


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.rules)
def test_every_card_is_whole_joined_to_its_own_parent_and_can_be_clicked(game, pruning):
    drawing = Drawing(grown(game, pruning))
    tree, squares = drawing.tree, [p for p in drawing.paints.values() if p in layout.SQUARES]
    assert typed_json.typed(Tree, typed_json.plain(tree)) == tree
    assert len(squares) == (1 + len(tree.branches) + len(tree.replies)) * game.size**2
    for level in (0, 1) if tree.branches else ():
        cards = {(level, square) for square, _ in tree.level(level)}
        assert drawing.reached(level, [layout.PLAIN, layout.LIT]) == cards
        for square, board in drawing.boards(level):
            wanted = (tree.chosen, square) if level else (square,)
            assert layout.action_at(drawing.under(board), grown(game, pruning)).moves == wanted
    assert layout.action_at(layout.ORIGIN, grown(game, pruning)).moves == ()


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
        assert max(map(len, tree_text.headings(match, match.tree))) <= 60
        assert render(match, None).values["TreeHide"] == ("" if pruning else "btnPruneOn")


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize("game", GAMES[:5], ids=lambda game: game.rules)
def test_a_card_has_its_moves_name_its_board_and_a_score_in_the_results_colour(game, pruning):
    drawing = Drawing(grown(game, pruning))
    tree, cells, paints = drawing.tree, drawing.cells, drawing.paints
    assert cells[drawing.under(layout.on_sheet(drawing.plan.top_board))] == tree.score.label
    for level in (0, 1):
        for square, board in drawing.boards(level):
            after, under = (
                game.start.after([*tree.moves_above(level), square]),
                drawing.under(board),
            )
            name, score = (board[0] - 1, under[1]), cells[under].removeprefix("► ")
            assert cells[name] == after.grid.name(square)
            assert (paints.get(name) == Paint.HINT) == ((level, square) == (0, tree.chosen))
            squares = drawing.squares(board)
            assert "".join(cells[cell] or "." for cell in squares) == str(after).replace("/", "")
            assert {paints[cell] == Paint.PRUNED for cell in squares} == {score == "cut"}
            colour = {"+1": Paint.WIN, "-1": Paint.LOSS}.get(score, Paint.DRAW)
            assert {paints[under[0], column] for _, column in squares} == {colour}


@pytest.mark.parametrize("game", [*GAMES, *EDGES], ids=lambda game: game.rules)
def test_a_heading_is_on_a_wide_bar_beside_its_trunk_and_everything_is_in_view(game):
    match = grown(game)
    drawing = Drawing(match)
    for level, words in enumerate(tree_text.headings(match, match.tree)):
        row = layout.on_sheet((drawing.plan.heading(level), 0))[0]
        bar = drawing.painted(row, Paint.BAR)
        [trunk] = drawing.painted(row, layout.Joint(left=layout.LIT))
        assert len(bar) >= 20 and not bar[0] - 1 <= trunk <= bar[-1] + 1
        assert drawing.cells[row, (bar[0] + bar[-1]) // 2] == words
    first, last = corners_of(drawing.state["TreeFit"])
    written = [cell for cell, words in drawing.cells.items() if words]
    for row, column in [*written, *drawing.paints]:
        assert first[0] == 1 <= row <= last[0] and first[1] <= column <= last[1]


def test_the_title_and_the_way_down_stand_left_of_the_top_board_and_the_notes_right_of_it():
    game, path = Game(level=""), (0, 8)
    drawing = Drawing(Match(game=game, switches=("PRUNE",), tree=grow(game, path, True)))
    top, middle = drawing.under(layout.on_sheet(drawing.plan.top_board))
    beside = {words: cell for cell, words in drawing.cells.items() if len(words) > 9}
    beside = {words: column - middle for words, (row, column) in beside.items() if row < top}
    counts = [minimax(game.start.after(path), prune).visited for prune in (False, True)]
    assert beside == {
        "Player 1 (X) to move": -14,
        "Every score is for Player 1 (X)": -14,
        "You came by a1 c3": -14,
        f"Minimax looks at {counts[0]:,} positions from here.": 15,
        f"With pruning it looks at {counts[1]:,}.": 15,
        "≤ means “at most”: some replies to that move were cut.": 15,
    }


def test_with_nothing_explored_cut_or_guessed_there_are_no_notes():
    drawing = Drawing(match := grown(GAMES[4]))
    assert tree_text.notes(match, match.tree) == []
    assert not any("came by" in words for words in drawing.cells.values())


def test_before_the_first_tree_the_sheet_is_blank():
    notes, spoken, table = render(Match(), None)
    assert set(cells_of(table).values()) == {notes["TreeMoves"]} == {spoken} == {""}


def test_a_cut_is_explained_by_the_best_of_the_moves_before_it():
    said = set()
    for position in open_positions()[::90]:
        match = grown(Game(level="", moves=moves_to(position)), pruning=True)
        tree = match.tree
        if not all(score for _, score in tree.replies):
            best = max(naive(position)[s].score for s in position.free if s < tree.chosen)
            said.add(label := f"{best:+}" if best else "0")
            assert f"MAX has {label}, so" in tree_text.headings(match, tree)[1]
    assert said == {"-1", "0", "+1"}


def test_a_screen_reader_gets_the_choice_then_each_move_then_the_reply():
    assert Drawing(grown(Game(level="", moves=(0, 3, 1, 4, 8, 7)))).spoken == (
        "Player 1 (X) to move. MAX: Player 1 (X) takes the highest, +1. c1 +1, c2 0, a3 -1."
    )
    assert Drawing(grown(Game(level="", moves=DRAWN[:7]))).spoken == (
        "Player 2 (O) to move. MAX: Player 2 (O) takes the highest, 0. a3 0, c3 -1. "
        "MIN: after a3, Player 1 (X) takes the lowest, 0."
    )


def test_on_ultimate_a_won_board_is_one_mark_on_its_winners_colour_and_the_next_is_lit():
    game = Game("Ultimate", "", first=2, moves=(1, 3, 2, 6, 0, 40))
    board = tiles(Match(game=game), game.moves[:5])
    won, *others = game.start.regions
    assert [board[square].text for square in won] == [*[""] * 4, "O", *[""] * 4]
    assert {board[square].paint for square in won} == {Paint.TWO_LIT}
    lit = [square for square, tile in enumerate(board) if tile.paint == Paint.PLAYABLE]
    assert lit == sorted({square for region in others for square in region} - {3, 6})


@pytest.mark.parametrize("game", [GAMES[0], *GAMES[2:], *EDGES], ids=lambda game: game.rules)
def test_branches_end_only_at_the_cards_and_at_the_two_scores_that_they_hang_from(game):
    drawing = Drawing(grown(game))
    corners = Counter(chain(*drawing.lines([layout.PLAIN, layout.LIT])))
    ends = [corner for corner, lines in corners.items() if lines == 1]
    assert len(ends) == len(drawing.tree.branches) + len(drawing.tree.replies) + 2


def marked_as_played(match):
    """The moves and the replies that have the label beside their name."""
    drawing = Drawing(match)
    labels = [cell for cell, text in drawing.cells.items() if text == "played"]
    beside_names = {
        (board[0] - 1, drawing.under(board)[1] + 2): (level, square)
        for level in (0, 1)
        for square, board in drawing.boards(level)
    }
    return [beside_names[cell] for cell in labels]


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize("game", [GAMES[2], GAMES[4], GAMES[6], *EDGES], ids=lambda g: g.rules)
def test_the_computers_move_is_marked_as_played_even_if_pruning_opens_another(game, pruning):
    match = grown(game, pruning)
    assert marked_as_played(match) == [(0, game.moves[-1])]
    assert f"{game.start.grid.name(game.moves[-1])} (played)" in Drawing(match).spoken


@pytest.mark.parametrize(
    ("path", "marked"), [((), [(0, 8), (1, 2)]), ((8,), [(0, 2)]), ((8, 2), []), ((2,), [])]
)
def test_in_a_review_the_next_moves_are_marked_until_the_path_leaves_the_game(path, marked):
    game = Game(level="", moves=(0, 4))
    assert marked_as_played(Match(game=game, tree=grow(game, path, False, (8, 2)))) == marked


def test_on_ultimate_a_weak_move_and_reply_that_were_played_are_among_the_few_shown():
    game, later = Game("Ultimate", "", moves=ULTIMATE[:10]), ULTIMATE[10:]
    match = Match(game=game, tree=grow(game, (), False, later))
    assert marked_as_played(match) == [(0, later[0]), (1, later[1])]

"""Alpha-beta that stops at a depth limit, and estimates the unfinished games there.

Read minimax.py first. Here scores are for the side to move, so my score is the negative of yours,
and each of us picks the highest. The search looks one ply ahead, then two, and so on, until it has
spent its budget of positions. It is not timed, so that a seed gives the same game on any computer.
"""

from contextlib import suppress
from dataclasses import dataclass
from math import inf, log, tanh
from random import Random

from tictactoe.game.ultimate.score import PROVED, WIN, Node, RatedMove, rate_moves
from tictactoe.game.ultimate_position import SQUARES, UltimatePosition
from tictactoe.game.values import Estimate, Evaluation, Verdict

MAX_FALL, MAX_RISE = 0.1, 0.035
"""The search assumes that a rating falls, or rises, by at most this much for each ply."""
NOISE = 0.02
"""Up to this much is added at random to the first ratings, so that games vary."""
EPSILON = 1e-6
COUNTED_PLIES = 5
"""A distance to the end is exact up to this many plies. Beyond it, a shorter win may exist."""


class OutOfBudget(Exception):
    """Raised to stop a search that has visited all the positions that it may."""


@dataclass(slots=True)
class TableEntry:
    """What the search has learnt about a position. Another order of moves may reach it again."""

    moves: list[RatedMove]
    """The moves, best first."""
    rating: float
    """The best move's rating."""
    depth: int = 0
    """The depth of the last search, which put the score between `at_least` and `at_most`."""
    at_least: float = -inf
    at_most: float = inf


class Searcher:
    """One search: its remaining budget, and its table of positions."""

    def __init__(self, budget: float) -> None:
        self.budget = budget
        self.table: dict[Node, TableEntry] = {}

    def look_up(self, node: Node) -> TableEntry:
        """Return the position's entry in the table. A new position has its moves rated first."""
        entry = self.table.get(node)
        if entry is None:
            moves, scored = rate_moves(node)
            self.budget -= scored
            entry = self.table[node] = TableEntry(moves, moves[0][0] if moves else 0)
        return entry

    def alpha_beta(self, node: Node, depth: int, alpha: float = -inf, beta: float = inf) -> float:
        """Return the position's score, looking `depth` plies ahead.

        With other moves higher up the tree, I can already get `alpha`, and you can hold me to
        `beta`. The numbered steps are additions to alpha-beta. Steps 3 to 5 may miss a good move.
        """
        self.budget -= 1
        if self.budget < 0:
            raise OutOfBudget
        entry = self.look_up(node)
        if not entry.moves or abs(entry.rating) > PROVED:  # The end of the game is in sight.
            return entry.rating
        if depth <= 1:  # 1. At the depth limit, trust the ratings.
            return entry.rating
        if entry.depth >= depth:  # 2. Use an earlier search of this position.
            if entry.at_least >= beta or entry.at_least == entry.at_most:
                return entry.at_least
            if entry.at_most <= alpha:
                return entry.at_most
        # If every game can be followed to its end, the guesses of steps 3 to 5 are switched off.
        is_exact = depth >= node.moves_left
        fall, rise = (inf, inf) if is_exact else (MAX_FALL * depth, MAX_RISE * depth)
        if entry.rating - fall >= beta:  # 3. I am so far ahead that you will avoid this position.
            return entry.rating - fall

        best, first_alpha = -inf, alpha
        for tried, (rating, board, place) in enumerate(entry.moves):
            if rating < -PROVED:
                score = rating
            elif rating + rise <= alpha:  # 4. This move is too far behind to catch up.
                score = rating + rise
            else:
                after, score = node.play(board, place), inf
                if tried:  # 5. A later move must first show, in a short search, that it is better.
                    cut = 0 if is_exact else _reduction(entry.rating - rating, tried, depth)
                    score = -self.alpha_beta(after, depth - 1 - cut, -alpha - EPSILON, -alpha)
                if score > alpha:
                    score = -self.alpha_beta(after, depth - 1, -beta, -alpha)
            best = max(best, score)
            if score > alpha:  # 6. Next time, try this move first.
                alpha = score
                entry.moves.insert(0, entry.moves.pop(tried))
            if alpha >= beta:
                break
        entry.depth = depth
        entry.at_least = best if best > first_alpha else -inf
        entry.at_most = best if best < beta else inf
        return best


def best_move(
    position: UltimatePosition, budget: float, rng: Random, noise: float = NOISE
) -> tuple[int, Evaluation]:
    """Return the square that looks best within the budget of positions, and its value."""
    search, top = Searcher(budget), Node.of(position)
    entry = search.look_up(top)
    entry.moves.sort(key=lambda move: move[0] + rng.uniform(0, noise), reverse=True)
    value = _value(top, entry.rating, 1, top.moves_left <= 1)
    with suppress(OutOfBudget):
        for depth in range(2, top.moves_left + 1):
            if value.is_exact or len(entry.moves) == 1:
                break
            value = _value(top, search.alpha_beta(top, depth), depth, depth >= top.moves_left)
    _, board, place = entry.moves[0]
    return SQUARES[board][place], value


def move_values(position: UltimatePosition, budget: float) -> dict[int, Evaluation]:
    """Return each free square's value, at the greatest depth that all of them reached."""
    search, top = Searcher(budget), Node.of(position)
    nodes, values = {}, {}
    for rating, board, place in search.look_up(top).moves:
        after = nodes[SQUARES[board][place]] = top.play(board, place)
        values[SQUARES[board][place]] = _value(top, rating, 1, after.moves_left == 0)
    with suppress(OutOfBudget):
        for depth in range(2, top.moves_left + 1):
            deeper = {}
            for square, after in nodes.items():
                if not values[square].is_exact:
                    score = -search.alpha_beta(after, depth - 1)
                    deeper[square] = _value(top, score, depth, depth > after.moves_left)
                    if deeper[square].is_exact:  # A proof is kept, even if the budget now runs out.
                        values[square] = deeper[square]
            values |= deeper
    return dict(sorted(values.items()))


def _reduction(behind: float, tried: int, depth: int) -> int:
    """Return how many plies to cut from a move's search, for a poor rating and a late turn."""
    return max(0, int(5 * behind + 0.8 * log(tried + 1) * log(depth)))


def _value(top: Node, score: float, depth: int, is_exact: bool) -> Evaluation:
    """Turn a score into a Verdict if it is proved, or else into an Estimate."""
    if abs(score) > PROVED:
        plies = round(WIN - abs(score)) - top.plies
        return Verdict("win" if score > 0 else "loss", plies if plies <= COUNTED_PLIES else None)
    return Verdict("draw", None) if is_exact else Estimate(0.99 * tanh(score), depth)

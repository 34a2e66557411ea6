"""Finds the mistakes in a game, for the review and for the advice after a loss.

A mistake is stated as a fact only when it is proved: both the move that was played and a better
move have been searched to the end. An estimate proves nothing. Where the engine only estimates,
every move gets a quick search, and the most suspicious few get a deeper one. A move that still
seems bad then "looks like a mistake".
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from tictactoe.game import level_rules, levels
from tictactoe.game.base import BasePosition
from tictactoe.game.engine import Engine, engine_of
from tictactoe.game.values import Evaluation, Verdict

DEEPER_EFFORT, MOST_SUSPECTS = 1 / 10, 7
"""The deeper search gets this share of a full search, for this many moves of a game at most."""
SUSPICIOUS = 0.1
"""A move is a suspect if the quick search puts it this far below the best move."""
LOSERS_DROP, WINNERS_DROP = 0.15, 0.4
"""How far below the best move the deeper search must put a suspect, for it to be marked.

A game can be lost a little at a time, so the loser's moves are marked sooner.
"""
DECIDED = 0.5
"""No guess is made if the move played scores more than this, or the best less than its negative.

Such a game is nearly decided, and a longer search often proves that the moves are equally good.
"""
ENDGAME = 35
"""Nor is a guess made with this many moves left or fewer, where a full search may see the end."""
LEVEL = 0.1
"""An estimate that is nearer to 0 than this gives neither side the lead."""
LOSES_AT_ONCE = Verdict("loss", 2)


class Mistake(NamedTuple):
    """A move that was worse than another. A saved review holds these fields by their names."""

    ply: int
    """The move's number, counted from 1."""
    played: int
    better: int
    words: str
    """A sentence such as "Move 2, b1, lost the game: b2 would have been safe"."""

    def with_owner(self, owner: str) -> str:
        """Return the sentence, starting with whose move it was, such as "Your" or "Ann's"."""
        return self.words.replace("Move", f"{owner} move", 1)


class Lead(NamedTuple):
    """Who stands better after a move."""

    side: str
    """X or O, or "" if the position is level."""
    is_proved: bool


class Study(NamedTuple):
    """What the review shows about a game."""

    mistakes: tuple[Mistake, ...] = ()
    leads: tuple[Lead, ...] = ()
    """One for each move."""


class _Move(NamedTuple):
    ply: int
    position: BasePosition
    """The position before the move."""
    square: int


class _Comparison(NamedTuple):
    """What one engine thinks of a move, and of the best move in the same position."""

    engine: Engine[Any]
    position: BasePosition
    played: Evaluation
    best: Evaluation

    @property
    def is_exact(self) -> bool:
        return self.played.is_exact and self.best.is_exact

    @property
    def is_proved_mistake(self) -> bool:
        return self.is_exact and self.played.score < self.best.score

    @property
    def drop(self) -> float:
        """How much worse than the best move the move seems to be."""
        return self.best.score - self.played.score

    @property
    def lead(self) -> Lead:
        if abs(self.played.score) < LEVEL:
            return Lead("", self.played.is_exact)
        is_x_ahead = (self.played.score > 0) == (self.position.turn == "X")
        return Lead("X" if is_x_ahead else "O", self.played.is_exact)

    def is_mistake(self, least_drop: float) -> bool:
        """Whether the move is proved to be a mistake, or is safely guessed to be one."""
        if self.is_exact:
            return self.is_proved_mistake
        if self.played == LOSES_AT_ONCE:
            return True
        if self.best.result == "win":  # The move that was played may win too, further on.
            return False
        is_undecided = self.best.score > -DECIDED and self.played.score < DECIDED
        return is_undecided and self.position.moves_left > ENDGAME and self.drop >= least_drop

    def better_move(self) -> int:
        return best_move(self.engine, self.position)


def study(first: BasePosition, squares: Sequence[int]) -> Study:
    """Return the mistakes and the leads. A loser with no mistake gets their costliest move."""
    moves = _replay(first, squares)
    found, compared = _search(moves)
    losers_moves = _losers_moves(moves)
    costly = [move for move in losers_moves if compared[move].drop > 0]
    if costly and not {mistake.ply for mistake in found} & {move.ply for move in losers_moves}:
        worst = max(costly, key=lambda move: compared[move].drop)
        harm, better = "cost the most, by an estimate", compared[worst].better_move()
        found.append(_mistake(worst, harm, better, "looks better"))
    return Study(tuple(sorted(found)), tuple(compared[move].lead for move in moves))


def mistakes(first: BasePosition, squares: Sequence[int]) -> list[Mistake]:
    """Return every move, of either side, that gave a better result away or seems to have."""
    return _search(_replay(first, squares))[0]


def _search(moves: list[_Move]) -> tuple[list[Mistake], dict[_Move, _Comparison]]:
    """Return the mistakes, and the deepest comparison that was made for each move."""
    losers_moves = _losers_moves(moves)
    compared = {m: _compare(_quick_engine(m.position), m.position, m.square) for m in moves}
    marked = {move for move in moves if compared[move].is_proved_mistake}

    suspects = [move for move in moves if _is_suspect(compared[move])]
    suspects.sort(key=lambda move: compared[move].drop, reverse=True)
    for move in suspects[:MOST_SUSPECTS]:
        compared[move] = _compare(_deeper_engine(move.position), move.position, move.square)
        least_drop = LOSERS_DROP if move in losers_moves else WINNERS_DROP
        if compared[move].is_mistake(least_drop):
            marked.add(move)

    losing = _losing_move(losers_moves)
    return sorted(_describe(move, compared[move], move == losing) for move in marked), compared


def advice(first: BasePosition, squares: Sequence[int]) -> list[Mistake]:
    """Return up to two of the loser's mistakes: the most basic one, then the one that lost."""
    moves = _losers_moves(_replay(first, squares))
    if not moves:
        return []
    basic = _missed_win(moves) or _missed_block(moves)
    found = [basic] if basic else []
    if losing := _losing_move(moves):
        if not basic or basic.ply != losing.ply:
            compared = _compare(_quick_engine(first), losing.position, losing.square)
            found.append(_describe(losing, compared, lost_the_game=True))
    elif not basic:
        plies = {move.ply for move in moves}
        found = [mistake for mistake in mistakes(first, squares) if mistake.ply in plies][-1:]
    return found


def is_proved_mistake(position: BasePosition, square: int) -> bool:
    """Return whether a quick search proves the move to be a mistake. The review marks it too."""
    return _compare(_quick_engine(position), position, square).is_proved_mistake


def preferred_move(position: BasePosition, square: int) -> tuple[int, Evaluation] | None:
    """Return a better move and its value, if the review could mark `square` as a mistake.

    A hint that is only an estimate checks here, so that the review never marks a hint's move.
    """
    compared = _compare(_quick_engine(position), position, square)
    if _is_suspect(compared):
        compared = _compare(_deeper_engine(position), position, square)
        is_marked = compared.is_mistake(LOSERS_DROP)
    else:
        is_marked = compared.is_proved_mistake
    return (compared.better_move(), compared.best) if is_marked else None


def sprung_trap(first: BasePosition, moves: Sequence[int]) -> str:
    """Return Expert's boast, if its last move was a trap and the reply loses. Otherwise ""."""
    engine = engine_of(first)
    if len(moves) < 2 or "expert" in engine.players:
        return ""
    before = first.after(moves[:-2])
    now = before.after(moves[-2:])
    if now.outcome() or engine.best(now).result != "win":
        return ""
    traps = engine.refined.get(level_rules.TRAP, (level_rules.TRAP,))
    allowed = dict(levels.allowed(before, "expert", before.free))
    if allowed.get(moves[-2]) not in traps:
        return ""
    bait, mistake = map(first.grid.name, moves[-2:])
    return f"I set a trap with {bait}, and {mistake} fell into it!"


def best_move(engine: Engine[Any], position: BasePosition) -> int:
    """Return one of the best moves, and always the same one."""
    return next(s for s in levels.shuffled(position, Random(0)) if engine.is_best(position, s))


def _quick_engine(position: BasePosition) -> Engine[Any]:
    """Return an engine that spends about half of one full search on a whole game."""
    return engine_of(position, 1 if position.size <= 3 else 0.6 / len(position.grid.squares))


def _deeper_engine(position: BasePosition) -> Engine[Any]:
    return engine_of(position, max(DEEPER_EFFORT, _quick_engine(position).effort))


def _replay(first: BasePosition, squares: Sequence[int]) -> list[_Move]:
    moves, position = [], first
    for ply, square in enumerate(squares, 1):
        moves.append(_Move(ply, position, square))
        position = position.play(square)
    return moves


def _losers_moves(moves: list[_Move]) -> list[_Move]:
    """Return the moves of the side that lost, or none if the game is drawn or unfinished."""
    outcome = moves[-1].position.play(moves[-1].square).outcome() if moves else None
    if not outcome or not outcome.winner:
        return []
    return [move for move in moves if move.position.turn != outcome.winner]


def _compare(engine: Engine[Any], position: BasePosition, square: int) -> _Comparison:
    best = engine.best(position)
    played = best if best.result == "loss" else engine.judge(position, square)
    if not best.is_exact:  # The position is not proved, but its best move may be a proved draw.
        best = engine.judge(position, best_move(engine, position))
    return _Comparison(engine, position, played, best)


def _is_suspect(quick: _Comparison) -> bool:
    return not quick.is_exact and quick.drop >= SUSPICIOUS


def _losing_move(losers_moves: list[_Move]) -> _Move | None:
    """Return the move that is proved to have thrown the game away for the last time."""
    for move in reversed(losers_moves):
        compared = _compare(_quick_engine(move.position), move.position, move.square)
        if compared.best.result != "loss":
            return move if compared.is_proved_mistake and compared.played.score < 0 else None
    return None


def _missed_win(losers_moves: list[_Move]) -> Mistake | None:
    """Return the last move that was made when another move would have won at once."""
    for move in reversed(losers_moves):
        if wins := _winning_squares(move.position):
            return _mistake(move, "missed a win", wins[0], "would have won at once")
    return None


def _missed_block(losers_moves: list[_Move]) -> Mistake | None:
    """Return the last move that let the opponent win at once, when another move would not have."""
    for move in reversed(losers_moves):
        after = move.position.play(move.square)
        if _winning_squares(after) and level_rules.safe_moves(move.position):
            return _describe_block(move, best_move(_quick_engine(after), move.position))
    return None


def _winning_squares(position: BasePosition) -> list[int]:
    return [] if position.outcome() else [s for s in position.free if level_rules.wins(position, s)]


def _describe(move: _Move, compared: _Comparison, lost_the_game: bool) -> Mistake:
    """Describe a marked move, stating as a fact only what the comparison has proved."""
    if compared.played == LOSES_AT_ONCE and not compared.is_exact:
        return _describe_block(move, compared.better_move())
    if compared.played.result == "loss":
        harm = "lost the game" if lost_the_game else "loses against best play"
    else:
        harm = "gave up a win" if compared.is_exact else "looks like a mistake"
    gains = {"win": "would have won", "draw": "would have been safe", "estimate": "looks better"}
    return _mistake(move, harm, compared.better_move(), gains[compared.best.result])


def _describe_block(move: _Move, better: int) -> Mistake:
    if better in _winning_squares(move.position.play(move.square)):
        return _mistake(move, "missed a block", better, "was needed")
    return _mistake(move, "allowed a win on the next move", better, "would have prevented that")


def _mistake(move: _Move, harm: str, better: int, gain: str) -> Mistake:
    name = move.position.grid.name
    sentence = f"Move {move.ply}, {name(move.square)}, {harm}: {name(better)} {gain}."
    return Mistake(move.ply, move.square, better, sentence)

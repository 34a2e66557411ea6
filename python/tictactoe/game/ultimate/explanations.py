"""The sentences that explain a move of Ultimate: as the computer's reason, and as a hint."""

from enum import Enum

from tictactoe.game.engine import LOST
from tictactoe.game.level_rules import ANY, YOU_CAN_WIN
from tictactoe.game.ultimate_position import NAMES, UltimatePosition, locate, winning_places
from tictactoe.game.values import Estimate, Evaluation


class Deed(Enum):
    """What a move does in its own small board: in a reason, and in a hint."""

    TAKE = "Won a board at", ", and wins a board"
    BLOCK = "Blocked your line at", ", and blocks a line"
    THREAT = "Made two in a row at", ", and makes two in a row"
    NOTHING = "Played", ""

    def __init__(self, in_reason: str, in_hint: str) -> None:
        self.in_reason, self.in_hint = in_reason, in_hint


def unsearched_reason(position: UltimatePosition, square: int) -> str:
    """Explain a move that was chosen because it wins a board, or else at random."""
    name, outcome = position.grid.name(square), position.play(square).outcome()
    if outcome and outcome.winner:
        return f"Won a third board in a row at {name}."
    if _deed(position, square) is Deed.TAKE:
        return f"{Deed.TAKE.in_reason} {name}."
    return ANY.reason.format(square=name)


def searched_reason(
    position: UltimatePosition, square: int, value: Evaluation, looked: str = "best"
) -> str:
    """Explain a move that the search chose. `looked` says how it compared with the others."""
    name, after = position.grid.name(square), position.play(square)
    if outcome := after.outcome():
        return unsearched_reason(position, square) if outcome.winner else f"Played {name}."
    if isinstance(value, Estimate):
        why = "the only free square" if len(position.free) == 1 else f"which looked {looked}"
        reason = f"{_deed(position, square).in_reason} {name}, {why}."
        # A position's remark already says where to play next.
        return reason if after.remark else f"{reason} {_sending(after, 'That sends you', 'you')}"
    return {
        "win": f"Played {name}, which forces a win.",
        "draw": f"Played {name}, a safe move.",
        "loss": f"Played {name}. {YOU_CAN_WIN}",
    }[value.result]


def hint(position: UltimatePosition, square: int, value: Evaluation) -> str:
    """Explain a move to the side that is to make it."""
    name, after = position.grid.name(square), position.play(square)
    if outcome := after.outcome():
        return f"{name} wins the game." if outcome.winner else f"{name} ends the game in a draw."
    sending = _sending(after, "It sends them", "they")
    if isinstance(value, Estimate):
        if len(position.free) == 1:
            return f"{name} is the only square that you may play."
        return f"{name} looks best{_deed(position, square).in_hint}. {sending}"
    return {
        "win": f"{name} forces a win. {sending}",
        "draw": f"{name} is a safe move. With best play, the game is a draw.",
        "loss": f"Try {name}. {LOST}",
    }[value.result]


def _deed(position: UltimatePosition, square: int) -> Deed:
    after, (board, place) = position.play(square), locate(square)
    marks, me = position.boards[board], position.turn
    if place in winning_places(marks, me):
        return Deed.TAKE
    if place in winning_places(marks, after.turn):
        return Deed.BLOCK
    new_threats = set(winning_places(after.boards[board], me)) - set(winning_places(marks, me))
    return Deed.THREAT if new_threats else Deed.NOTHING


def _sending(after: UltimatePosition, sends_them: str, they: str) -> str:
    """Say where the opponent must play next. The last two arguments are the words for them."""
    if after.sent_to is None:
        return f"{they.capitalize()} may play in any open board."
    start = f"{sends_them} to the {NAMES[after.sent_to]}"
    takes = [winning_places(marks, after.turn) for marks in after.boards]
    if any(takes) and not takes[after.sent_to]:
        return f"{start}, where {they} cannot win a board yet."
    return f"{start} board."

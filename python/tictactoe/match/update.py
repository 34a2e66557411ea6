"""The one way in which a match changes: `update`."""

from dataclasses import replace

from tictactoe.game.position import SIDES
from tictactoe.match import browse, tree, turns
from tictactoe.match.actions import Action, Click, Explore, GamesRead, Look, Press, Select
from tictactoe.match.effects import Orders, Step
from tictactoe.match.match_state import Match
from tictactoe.match.records import Rows, score, tally
from tictactoe.match.settings import CHOICES, Settings, accept
from tictactoe.match.world import World

NEXT_GAME = ("Mode", "Level", "Starter", "Size")
QUIT_QUESTION = "Close Tic-Tac-Toe? Yes saves and closes."
VALUES_ON = "Values are on: each free square shows how the game ends if both then play their best."
KEPT = "The finished game is kept, and is added once that is mended."


def needs_games(action: Action) -> bool:
    is_button = isinstance(action, Press) and action.button in browse.BUTTONS
    return is_button or isinstance(action, Select)


def update(match: Match, action: Action, world: World) -> Step:
    """Take in the controls, then do what the action says."""
    if isinstance(action, GamesRead):
        return _count(match, action)
    settings, refusal = accept(match.settings, world.picked)
    adopted = _adopt(match, settings, world)
    if isinstance(action, Click) and adopted.match.game.size != match.game.size:
        action = Look()  # The click was aimed at the board that was there before.
    step = _act(adopted.match, action, world)
    if step.match.game.moves != match.game.moves or step.match.game.size != match.game.size:
        step = step._replace(match=replace(step.match, tree_path=()))  # It led from the old board.
    if refusal:
        status = refusal if action == Look() else f"{refusal} {step.match.status}"
        step = step._replace(match=step.match.telling(status))
    recount = step.recount or needs_games(action) or _who(step.match) != _who(match)
    orders = adopted.orders if step.orders == Orders() else step.orders
    return Step(step.match, orders, recount, step.match.waiting if recount else (), step.delete)


def _act(state: Match, action: Action, world: World) -> Step:
    match action:
        case Look():
            return Step(state)
        case Press("Tree"):
            return Step(replace(turns.helped(state), tree_path=()))
        case Explore(is_reply, place):
            return Step(tree.explore(turns.helped(state), is_reply, place))
        case Press("Up"):
            return Step(replace(state, tree_path=state.tree_path[:-1]))
        case Press("Prune"):
            return Step(replace(state, pruning=not state.pruning))
        case Click(square):
            return turns.click(state, square, world)
        case Press("OK"):
            return _enter(state, world)._replace(recount=True)
        case Press("New game"):
            return turns.new_game(state, world)
        case Press("Undo"):
            return Step(turns.undo(state))
        case Press("Hint"):
            return Step(turns.hint(state, world.rng))
        case Press("Values") if state.values:
            return Step(replace(state, values=False, status="Values are off."))
        case Press("Values"):
            return Step(replace(turns.helped(state), values=True, status=VALUES_ON))
        case Press("Quit", "yes"):
            return Step(state, Orders(save=True, close=True))
        case Press("Quit", "no"):
            return turns.start(state, world) if state.game.position.outcome() else Step(state)
        case Press("Quit"):
            no = "starts a new game" if state.game.position.outcome() else "goes back to the game"
            return Step(state, Orders(say=f"{QUIT_QUESTION} No {no}.", ask=True))
        case Press("Report"):
            return Step(state, Orders(reveal=True), recount=True)
        case Press("Back" | "Standings"):
            return Step(state, recount=True)
        case Select(row):
            return Step(browse.select(state, world.games, row))
        case Press(button) if button in browse.BUTTONS:
            return browse.press(browse.select(state, world.games, action.row), world.games, action)
    raise ValueError(f"{action} has no case in match/update.py")


def _who(match: Match) -> tuple[str, ...]:
    """Whose games are counted, and the marks with which they are shown."""
    return match.name(1), match.name(2), match.game.level, match.mark(1), match.mark(2)


def _count(match: Match, read: GamesRead) -> Step:
    """Stop waiting for the games that were recorded, and count them all again."""
    match = replace(match, waiting=match.waiting[len(read.appended) :])
    if read.rows is not None:
        match = browse.select(match, read.rows, max(read.appended, default=0))
        records, one, two = read.rows.values(), match.name(1), match.name(2)
        between = score(records, one, two, match.game.level)
        match = replace(match, tally=tally(records, one), score=between)
    say = f"{read.problem} {KEPT}" if read.problem and match.waiting else read.problem
    return Step(match, Orders(say=say))


def _adopt(match: Match, new: Settings, world: World) -> Step:
    """Let changed settings take effect: at once, or with the next game."""
    old = match.settings
    match = replace(match, settings=new)
    if new.mark1 != old.mark1 and new.mark1 in SIDES:
        match = replace(match, side=new.mark1)
    if new.name1 != old.name1:
        match = match.telling(f"Welcome, {match.name(1)}.")
    if new.name2 != old.name2 and not match.game.level:
        match = match.telling(f"Welcome, {match.name(2)}.")
    changed = [control for control in NEXT_GAME if new.caption(control) != old.caption(control)]
    if match.game.win_in and not {"Mode", "Size"} & set(changed):
        changed = []  # A puzzle has no level and no starter.
    if not changed:
        return Step(match)
    if match.game.has_begun:
        return Step(match.telling(f"Your choice, {new.caption(changed[-1])}, waits for New game."))
    keeps_starter = "Starter" not in changed and not match.game.win_in
    return turns.start(match, world, match.game.first if keeps_starter else None)


def _enter(match: Match, world: World) -> Step:
    """Answer OK on Welcome: list the players again, give out the marks, and play."""
    match = replace(match, players=world.players())
    if match.settings.level not in (*CHOICES["Level"], *match.players):  # Its file has gone.
        match = replace(match, settings=replace(match.settings, level=Settings().level))
    side = match.settings.side
    if side != match.side:
        marks = replace(match.settings, mark1=side, mark2="O" if side == "X" else "X")
        match = replace(match, side=side, settings=marks)
    if (match.game.has_begun or match.game.win_in) and not match.game.position.outcome():
        return Step(match.telling("Your game goes on where it stopped."))
    return turns.start(match, world)


def recounted(match: Match, rows: Rows) -> Match:
    return _count(match, GamesRead(rows)).match

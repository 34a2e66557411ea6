"""The one way in which a match changes: `update`."""

from dataclasses import replace

from tictactoe.game.rules import RULES
from tictactoe.match import actions, browse, coach, ending, options, puzzle, review, turns
from tictactoe.match.actions import Action, Answer, PlayerAction, Press, World
from tictactoe.match.effects import ChangeGames, ListPlayers, Orders, ReadGames, Search, Step
from tictactoe.match.event import Button
from tictactoe.match.ladder import Rung
from tictactoe.match.match_state import Match
from tictactoe.match.settings import accept

REVIEW_BUTTONS = (
    *(Button.PREVIOUS_MOVE, Button.NEXT_MOVE, Button.NEXT_MISTAKE, Button.PLAY_FROM_HERE),
    *(Button.TREE, Button.UP, Button.PRUNE, Button.BACK),
    *browse.MOVING,  # These do not draw Play, which would go on showing the review.
    *(Button.RULES, Button.POP_UPS, Button.SPEAK, Button.QUIT),
)
"""The buttons that work within a review. Any other button ends the review first."""
ASKING_BUTTONS = (Button.QUIT, *browse.DELETING)


def update(match: Match, action: Action, world: World) -> Step:
    """Return the match after the action, with the orders and the effects that follow from it."""
    if isinstance(action, PlayerAction):
        step = _take_player_action(match, action, world)
    else:
        step = _take_answer(match, action, world)
    step = _ask_for_move_or_values(step)
    if _counted_players(step.match) != _counted_players(match):
        step = step.also(ChangeGames())
    return step


def _take_player_action(before: Match, action: PlayerAction, world: World) -> Step:
    """Apply any change in the controls and the name boxes, and then carry out the action."""
    if isinstance(action, actions.ClaimGames):
        return options.claim_games(replace(before, asking=0), before.asking, action.answer)
    match = replace(before, is_browsing=False, asking=0)

    typed = action.typed if isinstance(action, actions.ReadControls) else ""
    settings, refusal = accept(match.settings, match.chosen(world.picked, typed))
    has_picked = settings != match.settings or world.picked.size != match.shown_settings.size
    if has_picked or _ends_review(action):
        match = review.ended(match)
    step = options.adopt(match, settings, world)

    if not _is_stale_click(action, before, step):
        step = step.then(_act(step.match, action, world))
    if refusal:
        news = "" if isinstance(action, actions.ReadControls) else step.match.status
        step = step._replace(match=step.match.with_status(refusal, news))
    if _may_ask_a_question(action):
        step = step.also(*options.check_new_names(before, step.match))
    return step


def _ends_review(action: PlayerAction) -> bool:
    if isinstance(action, Press):
        return action.button not in REVIEW_BUTTONS
    return isinstance(action, actions.Climb)


def _is_stale_click(action: PlayerAction, before: Match, step: Step) -> bool:
    """Return whether a click was aimed at a board that a changed control has just replaced."""
    game = step.match.shown
    is_replaced = game.rules != before.shown.rules or Search.PUZZLE in step.effects
    return isinstance(action, actions.Click) and (is_replaced or game.is_computers_turn)


def _may_ask_a_question(action: PlayerAction) -> bool:
    """Return whether the action leaves room for a question about a new name.

    A message box holds only one question. Also, the VBA sends an answer as the event's argument.
    Select's argument is a row number, so Yes, which is 6, would be read as row 6.
    """
    asks_its_own = isinstance(action, Press) and action.button in ASKING_BUTTONS
    return not asks_its_own and not isinstance(action, actions.Select)


def _act(current: Match, action: PlayerAction, world: World) -> Step:
    match action:
        case actions.Click(square):
            return turns.click(current, square, world.now)
        case actions.Explore(moves):
            return coach.ask_for_tree(current, current.tree_path + moves)
        case actions.Climb(board, level):
            return options.climb(current, Rung(board, level), world)
        case actions.Select():
            return Step(current).also(ReadGames(action))
        case Press():
            return _press(current, action, world)
    return Step(current)


def _press(current: Match, press: Press, world: World) -> Step:
    match press.button:
        case Button.OK:
            return Step(current).also(ListPlayers(), ChangeGames())
        case Button.NEW_GAME:
            return turns.new_game(current, world)
        case Button.NEXT_LEVEL:
            return options.climb(current, current.next_rung, world)
        case Button.PUZZLES:
            return options.switch_puzzles(current, world)
        case Button.UNDO:
            return Step(turns.undo(current))
        case Button.RULES:
            return Step(current.with_status(RULES[_board_to_explain(current)].explanation))
        case Button.HINT:
            return coach.ask_for_hint(current)
        case Button.VALUES:
            return Step(coach.switch_values(current))
        case Button.TREE:
            return coach.ask_for_tree(current, ())
        case Button.UP:
            return coach.ask_for_tree(current, current.tree_path[:-1])
        case Button.PRUNE:
            return coach.ask_for_tree(
                replace(current, pruning=not current.pruning), current.tree_path
            )
        case Button.REVIEW:
            return review.of_current_game(current)
        case Button.PREVIOUS_MOVE:
            return Step(review.step(current, -1))
        case Button.NEXT_MOVE:
            return Step(review.step(current, +1))
        case Button.NEXT_MISTAKE:
            return Step(review.next_mistake(current))
        case Button.PLAY_FROM_HERE:
            return review.play_from_here(current, world.now)
        case Button.BACK:
            return Step(review.back(current)).also(ChangeGames())
        case Button.GAMES:
            return Step(replace(current, is_browsing=True), Orders(reveal=True)).also(ChangeGames())
        case Button.STANDINGS:
            return Step(current).also(ChangeGames())
        case Button.POP_UPS:
            switched, will = ("off", "will not") if current.pop_ups else ("on", "will")
            status = f"Pop-ups are {switched}, so a message {will} say who starts and who won."
            return Step(replace(current, pop_ups=not current.pop_ups, status=status))
        case Button.SPEAK:
            status = "Speech is off." if current.speaks else "Speech is on. It works only in Excel."
            return Step(replace(current, speaks=not current.speaks, status=status))
        case Button.QUIT:
            return _quit(current, press, world)
        case button if button in browse.BUTTONS:
            return Step(current).also(ReadGames(press))
    raise ValueError(f"{press.button} has no case in match/update.py")


def _board_to_explain(match: Match) -> str:
    """Return the board in play or, once the game is over, the board of the next game."""
    return match.settings.size if match.game.is_over and not match.review else match.shown.rules


def _quit(match: Match, press: Press, world: World) -> Step:
    if press.answer == "yes":
        return Step(match, Orders(save=True, close=True))
    if press.answer == "no":
        return turns.new_game(match, world) if match.game.is_over else Step(match)
    no = "starts a new game" if match.game.is_over else "goes back to the game"
    return Step(match, Orders(say=f"Close Tic-Tac-Toe? Yes saves and closes. No {no}.", ask=True))


def _take_answer(current: Match, answer: Answer, world: World) -> Step:
    match answer:
        case actions.MoveChosen():
            return turns.reply(current, answer, world.now)
        case actions.HintFound(choice):
            return Step(replace(current, hint=choice.square, status=f"Hint: {choice.reason}"))
        case actions.ValuesFound(labels):
            return Step(coach.show_values(current, labels))
        case actions.TreeGrown(tree):
            return Step(replace(current, tree=tree))
        case actions.PuzzleFound(moves):
            return Step(puzzle.start(current, moves))
        case actions.PuzzleMoveChecked(square, objection):
            if objection:
                return Step(current.with_status(objection, "Try another square."))
            return turns.play(current, square, world.now)
        case actions.MistakesFound(mistakes):
            return Step(review.show_mistakes(current, mistakes))
        case actions.AdviceFound(mistakes):
            return Step(ending.advise(current, mistakes))
        case actions.PlayersListed(names):
            return options.enter(current, names, world)
        case actions.DefaultGamesFound():
            return options.ask_about_games(current, answer)
        case actions.Browse(action, games):
            return browse.act(current, action, games)
        case actions.GamesRead():
            return ending.take_records(current, answer)


def _ask_for_move_or_values(step: Step) -> Step:
    """Add the search that the position needs: the computer's move, or the labels for Values."""
    match = step.match
    if match.game.is_computers_turn:
        return step._replace(effects=(Search.MOVE, *step.effects))
    if match.values and not match.labels and not match.game.is_over:
        return step.also(Search.VALUES)
    return step


def _counted_players(match: Match) -> tuple[str, ...]:
    """Return the names and the marks that the counts and Games depend on."""
    return match.name(1), *match.rival, match.mark(1), match.mark(2)

"""The one way in which a match changes: `update`."""

from dataclasses import replace
from random import Random

from tictactoe.game.rules import RULES
from tictactoe.match import actions, browse, coach, options, puzzle, recording, review, turns
from tictactoe.match.actions import Action, Answer, PlayerAction, Press, Reply, Search, World
from tictactoe.match.effects import ListPlayers, Orders, ReadGames, Step
from tictactoe.match.event import Event, Row
from tictactoe.match.ladder import Rung
from tictactoe.match.match_state import Match, Question
from tictactoe.match.settings import accept

REVIEW_BUTTONS = (
    *(*Row.REVIEW_STEPS.buttons, *Row.REVIEW_TOOLS.buttons, *Row.TREE.buttons, Event.BACK),
    *(Event.TREE, Event.RULES, Event.POP_UPS, Event.SPEAK, Event.QUIT),
)
"""The buttons that work within a review. Any other button ends the review first."""
ASKING_BUTTONS = (Event.QUIT, Event.DELETE, Event.CLEAR)


def update(match: Match, action: Action, world: World) -> Step:
    """Return the match after the action, with the orders and the effects that follow from it."""
    if isinstance(action, PlayerAction):
        step = _resume(match)
        step = step.then(_take_player_action(step.match, action, world))
    else:
        step = _take_answer(match, action, world)
    step = _ask_for_move_or_values(step)
    if (step.match.name(1), step.match.rival) != (match.name(1), match.rival):
        step = step.also(ReadGames())  # The counts are for other players now.
    return step


def _resume(match: Match) -> Step:
    """Finish a change to Games that the last event began."""
    if not match.is_interrupted:
        return Step(match)
    return Step(replace(match, is_interrupted=False), Orders(save=True)).also(ReadGames())


def _take_player_action(before: Match, action: PlayerAction, world: World) -> Step:
    """Apply any change in the controls and the name boxes, and then carry out the action."""
    if isinstance(action, Reply):
        return _take_reply(before, action, world)
    match = replace(before, question=None)
    settings, refusal = accept(match.settings, world.picked)
    if settings != match.settings or _ends_review(action):
        match = review.ended(match)
    step = options.adopt(match, settings, world)

    if not _is_stale_click(action, before, step):
        step = step.then(_act(step.match, action, world))
    if refusal:
        news = "" if isinstance(action, actions.ReadControls) else step.match.shown_status
        step = step._replace(match=step.match.with_status(refusal, news))
    if not (isinstance(action, Press) and action.button in ASKING_BUTTONS):  # One question a box.
        step = step.also(*options.check_new_names(before, step.match))
    return step


def _take_reply(current: Match, reply: Reply, world: World) -> Step:
    closed = replace(current, question=None)
    match current.question, reply.is_yes:
        case Question.QUIT, True:
            return Step(closed, Orders(save=True, close=True))
        case Question.QUIT, False if current.game.is_over:
            return turns.new_game(review.ended(closed), world)
        case Question.OWN_GAMES, True:
            return options.claim_games(closed)
        case Question.DELETE | Question.CLEAR, True:
            return Step(current).also(ReadGames(reply))
    return Step(closed)


def _ends_review(action: PlayerAction) -> bool:
    if isinstance(action, Press):
        return action.button not in REVIEW_BUTTONS
    return isinstance(action, actions.Climb)


def _is_stale_click(action: PlayerAction, before: Match, step: Step) -> bool:
    """Return whether a click was aimed at a board that a changed control has just replaced."""
    game = step.match.shown
    is_replaced = game.rules != before.shown.rules or Search.PUZZLE in step.effects
    return isinstance(action, actions.Click) and (is_replaced or game.is_computers_turn)


def _act(current: Match, action: PlayerAction, world: World) -> Step:
    match action:
        case actions.Click(square) if current.review and current.review.mistake:
            return turns.try_instead(current, square, world.now)
        case actions.Click(square):
            return turns.click(current, square, world.now)
        case actions.ShowMove(ply):
            return review.show_move(current, ply)
        case actions.Explore(moves):
            return coach.ask_for_tree(current, current.tree_path + moves)
        case actions.Climb(board, level):
            return options.climb(current, Rung(board, level), world)
        case actions.SetUp(position):
            return turns.set_up(current, position, world.now)
        case actions.ShowExample():
            return Step(current).also(ReadGames(action))
        case actions.Select():
            return browse.begin(current, action)
        case Press(button) if button.is_switch and button is not Event.PUZZLES:
            return _press(current.switched(button), action, world)
        case Press():
            return _press(current, action, world)
    return Step(current)


def _press(current: Match, press: Press, world: World) -> Step:
    """Carry out a button. If it is a switch, it has been switched already."""
    match press.button:
        case Event.OK:
            return Step(current).also(ListPlayers(), ReadGames())
        case Event.NEW_GAME:
            return turns.new_game(current, world)
        case Event.NEXT_LEVEL:
            return options.climb(current, current.next_rung, world)
        case Event.PUZZLES:
            return options.switch_puzzles(current, world)
        case Event.UNDO:
            return Step(turns.undo(current))
        case Event.RULES:
            return Step(current.with_status(RULES[_board_to_explain(current)].explanation))
        case Event.HINT:
            return coach.ask_for_hint(current)
        case Event.VALUES:
            return Step(coach.after_switching_values(current))
        case Event.TREE:
            return coach.ask_for_tree(current, ())
        case Event.UP:
            return coach.ask_for_tree(current, current.tree_path[:-1])
        case Event.PRUNE:
            return coach.ask_for_tree(current, current.tree_path)
        case Event.REVIEW if press.sheet == "Games" or not review.can_review(current.game):
            return browse.begin(current, press)
        case Event.REVIEW:
            return review.of_current_game(current)
        case Event.PREVIOUS_MOVE:
            return Step(review.step(current, -1))
        case Event.NEXT_MOVE:
            return Step(review.step(current, +1))
        case Event.NEXT_MISTAKE:
            return Step(review.next_mistake(current))
        case Event.PLAY_FROM_HERE:
            return turns.play_from_here(current, world.now)
        case Event.BACK:
            return Step(review.back(current)).also(ReadGames())
        case Event.GAMES:
            return Step(current, Orders(reveal=True)).also(ReadGames())
        case Event.STANDINGS:
            return Step(current).also(ReadGames())
        case Event.POP_UPS:
            state, will = ("on", "will") if current.is_on(Event.POP_UPS) else ("off", "will not")
            status = f"Pop-ups are {state}, so a message {will} say who starts and who won."
            return Step(current.with_status(status))
        case Event.SPEAK:
            on = "Speech is on. It works only in Excel."
            return Step(current.with_status(on if current.is_on(Event.SPEAK) else "Speech is off."))
        case Event.QUIT:
            no = "starts a new game" if current.game.is_over else "goes back to the game"
            question = f"Close Tic-Tac-Toe? Yes saves and closes. No {no}."
            return Step(replace(current, question=Question.QUIT), Orders(say=question, ask=True))
        case button if button in browse.BUTTONS:
            return browse.begin(current, press)
    raise ValueError(f"{press.button} has no case in match/update.py")


def _board_to_explain(match: Match) -> str:
    """Return the board in play or, once the game is over, the board of the next game."""
    return match.settings.size if match.game.is_over and not match.review else match.shown.rules


def _take_answer(current: Match, answer: Answer, world: World) -> Step:
    match answer:
        case actions.MoveChosen():
            return turns.reply(current, answer, world.now)
        case actions.SearchNow(search, seed):
            return Step(_search(current, search, Random(seed)))
        case actions.PlayersListed(names):
            return options.enter(current, names, world)
        case actions.GamesRead(games, action):
            return _with_games(current, games, action)
        case actions.GameAdded():
            return recording.after_adding(current, answer)
        case actions.PlayerRenamed(games):
            return recording.next_change(replace(current, renaming=()), games)
        case actions.GamesFailed():
            return recording.after_failure(current, answer)


def _search(current: Match, search: Search, rng: Random) -> Match:
    match search:
        case Search.HINT:
            return coach.find_hint(current, rng)
        case Search.VALUES:
            return coach.find_values(current)
        case Search.TREE:
            return coach.grow_tree(current)
        case Search.PUZZLE:
            return puzzle.start(current, rng)
    return review.find_mistakes(current)


def _with_games(current: Match, games: actions.Games, action: actions.NeedsGames | None) -> Step:
    match action:
        case None:
            return recording.next_change(current, games)
        case actions.ShowExample(kind):
            return review.of_example(current, games.rows, kind)
        case actions.NameGiven(player):
            return options.ask_about_games(current, player, games.rows)
    return browse.act(current, action, games)


def _ask_for_move_or_values(step: Step) -> Step:
    """Add the search that the position needs: the computer's move, or the labels for Values."""
    match = step.match
    if match.game.is_computers_turn:
        return step._replace(effects=(Search.MOVE, *step.effects))
    if match.is_on(Event.VALUES) and not match.labels and not match.game.is_over:
        return step.also(Search.VALUES)
    return step

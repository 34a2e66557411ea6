"""A pupil's feedback, as one web page that needs no other file and no network."""

from collections.abc import Iterable, Iterator
from html import escape

from tictactoe.classroom.grading.grades import FULL_MARK, Grade, NoGrade
from tictactoe.classroom.grading.mistakes import KINDS, WrongMove
from tictactoe.classroom.reports import grade_text

PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}: tic-tac-toe feedback</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1d2733; background: white;
  max-width: 44em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }}
h1, h3 {{ margin: 0 }}
h2 {{ margin: 1.5em 0 .4em; font-size: 1.2em; border-bottom: 1px solid #c9d1da }}
table {{ border-collapse: collapse }}
.mark {{ font-size: 1.6em; margin: 0 }}
.small {{ color: #55616e; font-size: .9em }}
.skills th, .skills td {{ padding: .2em 1.5em .2em 0; text-align: right; white-space: nowrap }}
.skills th:first-child, .skills td:first-child {{ text-align: left }}
.example {{ display: flex; align-items: center; gap: 1.5em; margin: 1em 0; break-inside: avoid }}
.example > :first-child {{ flex: none }}
.board th {{ color: #55616e; font-weight: normal; padding: 0 .4em; text-align: center }}
.board td {{ width: 54px; height: 54px; padding: 0; border: 2px solid #1d2733;
  text-align: center; font-size: 28px; font-weight: bold }}
.board .played {{ background: #fbd9d6; color: #9c1c10; font-size: 13px }}
.board .better {{ background: #d5f0dc; color: #14602c; font-size: 13px }}
</style>
<h1>{name}</h1>
<p class="mark">Mark: <b>{mark}</b> of {full_mark}</p>
{body}
</html>
"""
HOW_IT_IS_MARKED = (
    "Your player was tried on every unfinished 3x3 position. The points for a skill are "
    "20 &times; (right &divide; total)&sup2;, so half right earns 5 points. Only a player that "
    "answers every position without a mistake gets 100."
)
WHY_COUNTS_DIFFER = (
    "The counts below can differ from the table above. The table puts each position under the most "
    "basic skill that it tests, and here a position is counted under the mistake that was made."
)
HOW_TO_HAND_IN = (
    "Hand in a .py file or a notebook that has a function move(position) or minimax(board)."
)
HOW_TO_LOAD = "Fix that error. Then check your file with: tictactoe audit YOUR_FILE"
AFTER_FULL_MARKS = (
    "Your player is perfect on 3x3. Make it faster with alpha-beta pruning, or write a "
    "move(position) that plays Ultimate, which is too big to search to the end."
)


def page(grade: Grade | NoGrade) -> str:
    body = _ungraded(grade) if isinstance(grade, NoGrade) else _graded(grade)
    name = escape(grade.player.name)
    return PAGE.format(name=name, mark=grade.mark, full_mark=FULL_MARK, body="\n".join(body))


def _ungraded(grade: NoGrade) -> Iterator[str]:
    yield _section("Why it could not be graded", grade_text.notes(grade))
    yield _section("What to do next", [HOW_TO_HAND_IN if grade.player.problem else HOW_TO_LOAD])


def _graded(grade: Grade) -> Iterator[str]:
    yield _skills(grade)
    yield f'<p class="small">{HOW_IT_IS_MARKED}</p>'
    yield _section("What went well", _strengths(grade))
    notes = [*grade_text.notes(grade, grade_text.FAULTS_SHOWN), *grade.failed_checks.values()]
    yield _section("Notes on your code", notes)
    if examples := [found for found in grade.mistakes.values() if found]:
        yield _section("Mistakes", _about_the_mistakes(grade))
        yield from map(_example, examples)
    yield _section("What to learn next", [grade_text.next_step(grade) or AFTER_FULL_MARKS])


def _skills(grade: Grade) -> str:
    rows = ["<tr><th>Skill<th>Positions right<th>Points"]
    for kind, skill in grade.skills.items():
        points = f"{float(skill.points):.1f} of {FULL_MARK // len(KINDS)}"
        rows.append(f"<tr><td>{kind.skill}<td>{skill.right:,} of {skill.tested:,}<td>{points}")
    return '<table class="skills">\n{}\n</table>'.format("\n".join(rows))


def _strengths(grade: Grade) -> Iterator[str]:
    answered = grade.positions - grade.slow - grade.faults.total()
    if answered == grade.positions:
        yield f"Your player made a legal move in all {grade.positions:,} positions."
    elif answered:
        yield f"Your player made a legal move in {answered:,} of the {grade.positions:,} positions."
    else:
        yield "Your file loads, and it has the right function."
    if mastered := [kind.skill.lower() for kind, skill in grade.skills.items() if skill.share == 1]:
        yield f"Whenever it should, it {_in_words(mastered)}."
    if grade.can_be_beaten == "no":
        yield "It cannot be beaten."
    if passed := [f"{name}()" for name, failure in (grade.checks or {}).items() if not failure]:
        yield f"The checks found nothing wrong in {_in_words(passed)}."


def _about_the_mistakes(grade: Grade) -> Iterator[str]:
    yield "A mistake is a move that turns a win or a draw into something worse."
    yield WHY_COUNTS_DIFFER
    if grade.uses_chance:
        yield grade_text.USES_CHANCE
    if grade.defeat:
        yield grade_text.how_it_loses(grade)


def _example(mistakes: list[WrongMove]) -> str:
    """Picture the first of the mistakes of one kind."""
    mistake = mistakes[0]
    cells = [f"<td>{mark}" for row in mistake.position.rows for mark in row]
    cells[mistake.played] = '<td class="played">played'
    cells[mistake.better] = '<td class="better">better'
    rows = [f"<tr><th>{row + 1}{''.join(cells[3 * row : 3 * row + 3])}" for row in range(3)]
    board = f'<table class="board"><tr><th><th>a<th>b<th>c{"".join(rows)}</table>'
    title = f"{mistake.kind.name.capitalize()}, in {grade_text.positions(len(mistakes))}"
    text = escape(mistake.explained()).replace("\n", "<br>")
    return f'<div class="example"><div>{board}</div><div><h3>{title}</h3>{text}</div></div>'


def _section(title: str, paragraphs: Iterable[str]) -> str:
    """Return a heading and its paragraphs, or "" if there are no paragraphs."""
    body = "".join(f"\n<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"<h2>{title}</h2>{body}" if body else ""


def _in_words(items: list[str]) -> str:
    """Join items as in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))

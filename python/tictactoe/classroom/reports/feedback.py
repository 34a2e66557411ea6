"""A pupil's feedback, for the terminal and as a web page. The wording is in templates/."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from tictactoe.classroom.grading.grades import Grade
from tictactoe.classroom.grading.mistakes import SKILLS
from tictactoe.classroom.grading.questioning import TRIES
from tictactoe.players.answers import TWO_NUMBERS

TEMPLATES = Environment(
    loader=PackageLoader("tictactoe.classroom.reports"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters["number"] = "{:,}".format
TEMPLATES.globals.update(SKILLS=SKILLS, TRIES=TRIES, TWO_NUMBERS=TWO_NUMBERS)


def render(grade: Grade, template: str) -> str:
    """Fill in "feedback.txt" or "feedback.html"."""
    return TEMPLATES.get_template(template).render(grade=grade, notes=notes(grade)).strip()


def notes(grade: Grade, most_faults: int = 3) -> list[str]:
    """Return sentences about the version that was graded, errors and time-outs."""
    sentences = vars(TEMPLATES.get_template("sentences.txt").module)
    return list(filter(None, sentences["notes"](grade, most_faults).splitlines()))

import re
from random import Random

import pytest

from tests.sitting import Sitting
from tests.workbooks import FIRST_WINS, clicks, read
from tictactoe.match.settings import CHOICES
from tictactoe.workbook.layout import play

BUTTONS = [shape for shape in play.SHEET.shapes if shape.button]


@pytest.mark.parametrize("seed", range(4))
def test_a_message_names_only_a_button_that_can_be_seen(seed):
    book, rng, named = Sitting(seed), Random(seed), set()
    for _ in range(150):
        shown, status = book.shown(), book.read("Status")
        seen = [s for s in BUTTONS if s.name in shown or s.name not in play.SHEET.switched]
        for caption in {shape.words for shape in BUTTONS}:
            if re.search(rf"(Press|for|until) {caption}\b", status):
                assert caption in [shape.words for shape in seen], status
                named.add(caption)
        if (roll := rng.random()) < 0.7:
            book.click(rng.randrange(9))
        elif roll < 0.9:
            book.press(rng.choice(seen).button.caption)
        else:
            control = rng.choice(["Mode", "Level", "Starter"])
            book.pick(control, rng.choice(CHOICES[control]))
    assert {"Play again", "New game"} <= named


def test_a_long_name_is_cut_short_in_headings_and_stays_whole_where_there_is_room(pair):
    pair.type("Name1", name := "Maximiliana von Wolfeschlegelsteinhausen")
    clicks(pair, FIRST_WINS)
    assert read(pair, "TallyTitle StreakTitle Banner") == (
        "Games of Maximiliana v…",
        "Maximiliana v…: wins in a row",
        f"{name} WINS !!!",
    )

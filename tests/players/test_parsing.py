import pytest

from tests.classroom.pupils import grades, save
from tictactoe.players.parsing import summarise


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("def move(position, depth=2): ...\ndef minimax(board): ...", "move"),
        ("def move(board, action): ...\ndef minimax(board): ...", "minimax"),
        ("def minimax(board, depth): ...", ""),
        ('"""\ndef move(position):\n"""', ""),
        ("class Bot:\n    def move(position): ...", ""),
        ("class Bot: ...\nmove = Bot().choose", "move"),
        ("while True:\n    move = ttt.minimax(board)", ""),
        ("move = minimax(board)\ndef minimax(board): ...", "minimax"),
        ("if __name__ == '__main__':\n    move = pick()", ""),
        ("try:\n    from fast import best as move\nexcept ImportError: ...", "move"),
        ("from tictactoe import minimax", ""),
        ("def move(position:\n    '\\d'", "move"),
        ("(" * 500, ""),
    ],
)
def test_a_player_is_known_by_its_function(text, function):
    assert summarise(save("mine.py", text)).function == function


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_file_that_python_cannot_read_may_be_a_player(encoding):
    code = summarise(save("mine.py", "# Zoë\ndef move(p): ...", encoding))
    assert code.function and not code.is_sure


def test_a_file_that_is_no_player_is_never_run(tmp_path):
    folder = save("ann.py", f"open({str(tmp_path / 'ran')!r}, 'w')").parent
    [grade] = grades(folder)
    assert "no function move" in grade["error"] and not (tmp_path / "ran").exists()

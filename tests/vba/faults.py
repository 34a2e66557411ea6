"""Makes one call from our VBA to Excel fail whenever it is reached, as a wrong guess would."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import _runtime

STAND_INS = ("StandIn", "xlwings")
"""Their procedures stand for the parts of Excel that the model lacks."""
HELPERS = ("Named", "IsIn", "PlayWorksheet")
"""A call inside one of these counts once for each line that uses the helper."""
MESSAGE = "Forced to fail"


class Call(NamedTuple):
    procedure: str
    line: int
    member: str


class Context(NamedTuple):
    is_cosmetic: bool
    """The call was made in a step that may be skipped."""
    error_is_expected: bool
    """The VBA tries the call in order to learn whether it works, so a failure is not logged."""


class Faults:
    def __init__(self, interpreter, failing):
        self.seen = {}
        """Each call that was reached, with the contexts in which it was."""
        self._frames, self._failing, self._lines = interpreter.frames, failing, {}

    def note_line(self, statement, frame):
        self._lines[id(frame)] = statement.line

    def reach(self, member):
        frames = [frame for frame in self._frames if frame.procedure.name not in HELPERS]
        if not frames or frames[-1].module.name in STAND_INS or frames[-1].module.name[:2] == "Do":
            return
        frame = frames[-1]
        procedure = f"{frame.module.name}.{frame.procedure.name}"
        call = Call(procedure, self._lines[id(frame)], member)
        is_cosmetic = any(frame.handler_label == "Skipped" for frame in frames)
        is_expected = any(map(_expects_an_error, frames))
        self.seen.setdefault(call, set()).add(Context(is_cosmetic, is_expected))
        if call == self._failing:
            raise VBARuntimeError(1004, MESSAGE)


def _expects_an_error(frame):
    is_trying = frame.handler == "goto" and frame.handler_label in ("Deleted", "Elsewhere")
    return is_trying or frame.handler == "resume_next"


@contextmanager
def watching_calls(excel, failing=None):
    """Note every call to Excel in the Faults that this yields, and make one of them fail."""
    interpreter = excel.app.interpreter
    faults = Faults(interpreter, failing)
    execute, call = interpreter._execute, interpreter.call

    def on_statement(statement, frame):
        faults.note_line(statement, frame)
        execute(statement, frame)

    def on_call(procedure, module, *arguments, **named):
        if module.name in STAND_INS and procedure.name != "Bounce":
            faults.reach(procedure.name)
        return call(procedure, module, *arguments, **named)

    def on_member(dispatch):
        def dispatched(target, name, *arguments):
            if type(target).__module__.startswith("pyopenvba.apps.excel"):
                faults.reach(name)
            return dispatch(target, name, *arguments)

        return dispatched

    with (
        mock.patch.multiple(interpreter, _execute=on_statement, call=on_call),
        mock.patch.object(_runtime, "_dispatch_get", on_member(_runtime._dispatch_get)),
        mock.patch.object(_runtime, "_dispatch_set", on_member(_runtime._dispatch_set)),
    ):
        yield faults

"""Waits for Excel on Windows while it is busy, for a limited time.

Excel has three ways to say that it has not taken a call. xlwings retries only some of them, and
then without end. So its own retries are turned off, and each of its calls goes through `patient`.
"""

import sys
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

CALL_REJECTED, RETRY_LATER, EXCEL_IGNORES = -2147418111, -2147417846, -2146777998
"""0x80010001, 0x8001010A and 0x800AC472."""
LONGEST_WAIT, PAUSE = 20, 0.05
"""In seconds, for each call."""


def retry_all_calls() -> None:
    """Make every call to Excel that xlwings makes in this process patient."""
    engine: Any = sys.modules["xlwings._xlwindows"]
    if engine.N_COM_ATTEMPTS == 1:  # A resident Python has loaded this module a second time.
        return
    engine.N_COM_ATTEMPTS = 1
    objects, methods = engine.COMRetryObjectWrapper, engine.COMRetryMethodWrapper
    for name in ("__getattr__", "__setattr__", "__call__"):
        setattr(objects, name, patient(getattr(objects, name)))
    methods.__call__ = patient(methods.__call__)
    listed = patient(lambda collection, each=objects.__iter__: list(each(collection)))
    objects.__iter__ = lambda collection: iter(listed(collection))


def retry_calls_to_caller() -> None:
    """Do the same for the workbook that a resident Python is given. xlwings does not wrap it."""
    engine: Any = sys.modules["xlwings._xlwindows"]
    engine.BOOK_CALLER = engine.COMRetryObjectWrapper(engine.BOOK_CALLER)


def patient(call: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that repeats the call for as long as Excel answers that it is busy."""

    @wraps(call)
    def repeated(*arguments: Any, **named: Any) -> Any:
        deadline = time.monotonic() + LONGEST_WAIT
        while True:
            try:
                return call(*arguments, **named)
            except Exception as error:
                if not _is_busy(error) or time.monotonic() > deadline:
                    raise
            time.sleep(PAUSE)

    return repeated


def _is_busy(error: Exception) -> bool:
    """The code is the error's own, or that of the exception which Excel has put inside it."""
    inner = getattr(error, "excepinfo", None)
    codes = {getattr(error, "hresult", None), inner[5] if inner else None}
    # pywin32 can hide the code in an AttributeError, and xlwings in an ExcelBusyError.
    is_hidden = "can not be set" in str(error) or type(error).__name__ == "ExcelBusyError"
    return is_hidden or bool(codes & {CALL_REJECTED, RETRY_LATER, EXCEL_IGNORES})

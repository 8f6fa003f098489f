"""Calling a student's function, which may raise, print without end, or never return."""

import ctypes
import io
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

SECONDS_A_CALL = 2
LIBRARIES = (str(Path(__file__).parent), *map(sysconfig.get_path, ["stdlib", "purelib"]))


class Failure(Exception):
    """The function did not return. The message finishes the sentence "my_total ..."."""


class TooSlow(Failure):
    """The function had to be stopped."""


class _TimeIsUp(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class _FirstWords(io.TextIOBase):
    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[:200]
        return len(text)


class Supervisor:
    """Runs calls under a time limit, and keeps the start of what each one prints.

    A second thread raises an exception in the first. Unlike an alarm signal, that works on Windows
    and outside the main thread. It cannot cut short one long call into C, such as `time.sleep`.

    >>> with Supervisor() as supervisor:
    ...     supervisor.call(print, "hello"), supervisor.printed
    (None, 'hello')
    """

    def __init__(self) -> None:
        self._output = _FirstWords()
        self._deadline: float | None = None
        self._lock = threading.Lock()
        self._done = threading.Event()

    def __enter__(self) -> "Supervisor":
        threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    @property
    def printed(self) -> str:
        """The start of what the last call printed."""
        return self._output.text.strip()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """The function's result. Anything that goes wrong in it becomes a Failure."""
        self._output.text = ""
        stdout, sys.stdout = sys.stdout, self._output
        try:
            try:
                self._deadline = time.monotonic() + SECONDS_A_CALL
                return function(*arguments)
            finally:
                with self._lock:
                    self._deadline = None
        except _TimeIsUp:
            self._deadline = None
            raise TooSlow(
                f"was still running after {SECONDS_A_CALL} seconds, so it was stopped. "
                "Is there a loop that never ends?"
            ) from None
        except (Exception, SystemExit) as error:
            raise Failure(f"raised {describe(error)}.") from error
        finally:
            sys.stdout = stdout

    def _watch(self, thread: int) -> None:
        while not self._done.wait(0.05):
            with self._lock:
                if self._deadline is not None and time.monotonic() > self._deadline:
                    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    raise_in(ctypes.c_ulong(thread), ctypes.py_object(_TimeIsUp))


def describe(error: BaseException) -> str:
    """An exception in a line, with the last line of the student's own code that it came through.

    >>> describe(KeyError("A"))
    "KeyError: 'A'"
    """
    text = traceback.format_exception_only(error)[-1].strip()
    if len(text) > 160:
        text = text[:160] + "..."
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith((*LIBRARIES, "<frozen")):
            source = f": {frame.line[:100]}" if frame.line else ""
            return f"{text} (line {frame.lineno}{source})"
    return text


class Guard(Supervisor):
    """Runs calls under the limit, with no `with` block."""

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with Supervisor() as supervisor:
            self._output = supervisor._output
            return supervisor.call(function, *arguments)


Stopped = TooSlow

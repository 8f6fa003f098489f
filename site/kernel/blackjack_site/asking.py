"""Makes input() wait. A browser ends its request after five minutes, and it would return None."""

import builtins
from collections.abc import Callable
from typing import Any

TRIES = 300  # A day's worth, and soon over where each one fails at once.
TIMED_OUT = "input() timed out. That is no fault in your code: run the cell again."


def wait_for_answers(shell: Any, answered: Callable[[], None]) -> None:
    def input(prompt: object = "") -> str:
        for _ in range(TRIES):
            answer = shell.input(str(prompt))
            if isinstance(answer, str):
                answered()
                return answer
        raise TimeoutError(TIMED_OUT)

    # The kernel puts its own back before each cell.
    shell.events.register("pre_execute", lambda: setattr(builtins, "input", input))

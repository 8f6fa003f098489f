"""The guard in a real kernel."""

import signal

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.slow

SET_UP = """
import os, signal, sys, threading
from blackjack import Hand, student
from blackjack.exercises import check
from blackjack.scoring import hard_total
def best_total(cards):
    low = hard_total(cards)
    return low + 10 if low <= 11 and "A" in [card.rank for card in cards] else low
stdout = sys.stdout
"""


@pytest.fixture(scope="module")
def kernel():
    # The usual history file is shared with other kernels, and trouble with it is printed.
    manager, client = start_new_kernel(extra_arguments=["--HistoryManager.enabled=False"])
    client.execute_interactive(SET_UP, timeout=300)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(kernel, code):
    """What a cell prints. It must not fail, display anything, or open a box for input."""
    printed = []

    def hear(message):
        quiet = "status", "execute_input", "debug_event"
        assert message["msg_type"] in (*quiet, "stream"), message["content"]
        if message["msg_type"] == "stream":
            printed.append(message["content"]["text"])

    kernel[1].execute_interactive(
        code, allow_stdin=True, output_hook=hear, stdin_hook=hear, timeout=300
    )
    return "".join(printed)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("int(input('Total? '))", "must not ask"),
        ("breakpoint()", "A debugger cannot open here"),
        ("exit()", "called exit"),
        ("display(Hand(cards)) or 0", "Its last call printed:\n[2♠]"),
        ("clear_output() or display({'text/plain': 'x'}, raw=True) or 0", "returned 0"),
        ("display(cards) or best_total(cards)", "Correct."),
        ("2 if cards[0] == 'A' else helper(cards)", "run that cell first"),
    ],
)
def test_an_answer_cannot_reach_the_page_or_the_keyboard(kernel, body, message):
    run(kernel, "from IPython.display import clear_output")
    assert message in run(kernel, f"print(check('total', lambda cards: {body}))")
    assert run(kernel, "print(sys.stdout is stdout, input.__name__)") == "True raw_input\n"
    assert run(kernel, "print(get_ipython().display_formatter.format(1)[0])") != "{}\n"


def test_a_cell_s_source_is_read(kernel):
    # IPython compiles each statement alone, which gives other code than compiling the whole cell.
    cell = (
        "import math\ndef f(cards):\n    return math.floor(2.5) + 1\nprint(check('total', f).steps)"
    )
    assert "math.floor(2.5) is" in run(kernel, cell)


def test_cells_print_while_a_click_is_guarded_and_after_it(kernel):
    click = """
inside, leave, guard = threading.Event(), threading.Event(), student.Guard()
def scorer():
    inside.set(), leave.wait(300), print("click")
click = threading.Thread(target=guard.call, args=[scorer])
click.start(), inside.wait(300);
"""
    assert run(kernel, click) == ""
    noisy = "print(check('total', lambda cards: print('noise') or best_total(cards)).status)"
    assert run(kernel, noisy) == "correct\n"
    assert run(kernel, "leave.set(), click.join(); print(guard.printed)") == "click\n"
    assert run(kernel, noisy) == "correct\n"
    assert run(kernel, "print(sys.stdout is stdout, input.__name__)") == "True raw_input\n"


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a process that can be paused")
def test_a_pause_changes_no_verdict(kernel):
    cell = """
import subprocess
def paused(cards, once=[]):
    if not once:
        once.append(subprocess.Popen(["sh", "-c", WAKE.format(os.getpid())]))
        os.kill(os.getpid(), signal.SIGSTOP)
        once[0].kill()
    return best_total(cards)
WAKE = "sleep 9; while kill -CONT {}; do sleep 1; done"
print(check("total", paused).status)
"""
    assert run(kernel, cell) == "correct\n"


def test_jupyterlab_s_debugger_neither_frees_a_loop_nor_complains(kernel):
    client = kernel[1]
    run(kernel, "student.STEPS_A_CALL = 20_000")
    for number, command in enumerate(["initialize", "attach", "configurationDone"]):
        request = {"type": "request", "seq": number, "command": command}
        request["arguments"] = {"adapterID": ""}
        client.control_channel.send(client.session.msg("debug_request", request))
        assert client.control_channel.get_msg(timeout=300)["content"]["success"]
    cell = """
def stubborn(cards):
    while True:
        try:
            cards.reverse()
        except:
            pass
result = check("total", stubborn)
print(result.fault, repr(result.printed), "pydevd" in sys.modules)
"""
    assert run(kernel, cell) == "stopped '' True\n"

"""Click to repaint in real JupyterLab: the table, beside a bare Button that changes one word."""

from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from scripts.bench import report
from scripts.browser import button, jupyter_lab

BARE = """
from ipywidgets import HTML, Button, HBox
word, bare = HTML("tick"), Button(description="Bare")
bare.on_click(lambda _: setattr(word, "value", "tock" if word.value == "tick" else "tick"))
HBox([bare, word]).add_class("bare")
"""
TABLE = "from blackjack.table import Table\nTable(seed=1, chips=10_000)"

# Clicks, and times the frame after each change under `root`. Returns the first and the last.
CLICK = """async (button, root) => {
    const painted = [], start = performance.now();
    const watcher = new MutationObserver(() => requestAnimationFrame(() => {
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => painted.push(performance.now() - start);
        afterPaint.port2.postMessage(0);
    }));
    watcher.observe(button.closest(root), {subtree: true, childList: true, attributes: true});
    button.click();
    do await new Promise(done => setTimeout(done, 700)); while (!painted.length);
    watcher.disconnect();
    return [painted[0], painted.at(-1)];
}"""


def measure() -> None:
    random, bare, first, last = Random(1), [], [], []
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab:
        page = lab.run(BARE, TABLE)
        button(page, "Deal").wait_for()
        for _ in range(120):
            page.wait_for_timeout(random.uniform(0, 17))  # So that clicks fall anywhere in a frame.
            bare.append(page.get_by_role("button", name="Bare").evaluate(CLICK, ".bare")[0])
            moves = [button(page, name) for name in ("Deal", "Decline", "Hit", "Stand")]
            move = random.choice([move for move in moves if move.is_enabled()])
            page.wait_for_timeout(random.uniform(0, 17))
            cards, buttons = move.evaluate(CLICK, ".bj-table")
            first.append(cards)
            last.append(buttons)

    def beside_bare(times: list[float]) -> str:
        ratio = median(times) / median(bare)
        return f"{median(times):.0f} ms, {ratio:.2f} times a bare Button's {median(bare):.0f} ms"

    met = median(first) <= 1.3 * median(bare)
    report("Click to repaint: cards, totals and message", beside_bare(first), "1.3 times", met)
    report("Click to the last button's change of state", beside_bare(last))

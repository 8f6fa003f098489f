"""From a click until all has changed, in real JupyterLab: the table, beside a bare Button."""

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

# Clicks, and times the frame after the last change under `root`.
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
    return painted.at(-1);
}"""


def measure() -> None:
    random, bare, table = Random(1), [], []
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab:
        page = lab.run(BARE, TABLE)
        button(page, "Deal").wait_for()
        for _ in range(120):
            page.wait_for_timeout(random.uniform(0, 17))  # So that clicks fall anywhere in a frame.
            bare.append(page.get_by_role("button", name="Bare").evaluate(CLICK, ".bare"))
            moves = [button(page, name) for name in ("Deal", "Decline", "Hit", "Stand")]
            move = random.choice([move for move in moves if move.is_enabled()])
            page.wait_for_timeout(random.uniform(0, 17))
            table.append(move.evaluate(CLICK, ".bj-table"))
    ratio = median(table) / median(bare)
    found = f"{median(table):.0f} ms, {ratio:.2f} times a bare Button's {median(bare):.0f} ms"
    report("Click until everything has changed", found, "2 times", ratio <= 2)

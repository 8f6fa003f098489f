"""The browser edition, over loopback: the way to the first hand, and each lesson's Run All."""

import gzip
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlparse

from playwright.sync_api import Playwright, sync_playwright

from scripts.bench import report, seconds
from scripts.site import BUILT
from scripts.site.visit import (
    close_notebooks,
    open_solved,
    play_first_hand,
    run_all,
    serve,
    shown,
    start_browser,
    visit,
)


def first_hand(playwright: Playwright, address: str) -> tuple[float, set[Path]]:
    """The time from opening the address in a new browser to the first cards, and what it took."""
    with TemporaryDirectory() as profile, start_browser(playwright, Path(profile)) as browser:
        asked: list[str] = []
        browser.on("request", lambda request: asked.append(unquote(urlparse(request.url).path)))
        start = time.perf_counter()
        play_first_hand(visit(browser, address))
        taken = time.perf_counter() - start
    files = {BUILT / path.lstrip("/") for path in asked}
    return taken, set(filter(Path.is_file, files))


def measure() -> None:
    with serve(BUILT) as address, sync_playwright() as playwright:
        times, files = zip(*(first_hand(playwright, address) for _ in range(3)), strict=True)
        sent = [path.read_bytes() for path in files[0]]
        plain, packed = sum(map(len, sent)), sum(len(gzip.compress(data)) for data in sent)
        size = f"{plain / 1e6:.0f} MB in {len(sent)} files, or {packed / 1e6:.0f} MB with gzip"
        report("Download before the first hand", size)
        middle = median(times)
        report("First visit to first hand, median of 3", f"{middle:.1f} s", "5 s", middle <= 5)

        with TemporaryDirectory() as profile, start_browser(playwright, Path(profile)) as browser:
            page = visit(browser, f"{address}lab/")
            for lesson in sorted((BUILT / "files").glob("*.ipynb")):
                open_solved(page, lesson)
                taken = seconds(partial(run_all, page))
                cells = [cell for cell in shown(page).cells if cell.cell_type == "code"]
                if not all(cell.execution_count for cell in cells):
                    raise SystemExit(f"{lesson.name} stopped early: run `make site-check`.")
                report(f"Run All, solved: {lesson.stem}", f"{taken:.1f} s", "45 s", taken <= 45)
                close_notebooks(page)


if __name__ == "__main__":
    measure()

"""Testing the reader's tests, on a right scorer and on each planted bug."""

import ast
import sys
from collections import Counter
from collections.abc import Callable
from html import escape
from pathlib import Path

from blackjack.art import Picture
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_YET, STOPPED
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l03_aces_bugs import Cards
from blackjack.exercises.judges.l08_your_game.loading import (
    SAVE,
    afresh,
    modules_in,
    nodes,
    path_of,
    wrong_import,
)
from blackjack.exercises.judges.l08_your_game.pieces import is_starter, our_game
from blackjack.exercises.judges.l08_your_game.planted import BUGS, Bug
from blackjack.exercises.saved.stored import statements_of
from blackjack.scoring import best_total

Catches = dict[Bug, str | None]  # The first test that each bug fails, if any.
Tests = dict[str, Callable[[], object]]

ADVICE = {
    r"TypeError: test\w*\(\) missing": "A test takes no arguments.",
    r"'str' object has no attribute 'rank'": 'Turn text into cards first, as in `hand("K 7")`.',
}


class _Scorer:
    """What the tests get as `my_total`: whichever scorer is on trial."""

    def __init__(self) -> None:
        self.on_trial: Callable[[Cards], int] = best_total
        self.last, self.is_used = "", False

    def __call__(self, cards: Cards) -> int:
        cards, self.is_used = list(cards), True
        total = self.on_trial(cards)
        self.last = f"The total of {' '.join(card.rank for card in cards)} is {total}."
        return total


@judge()
def catch_bugs(trial: Trial) -> str:
    """The answer is a file of tests that pass a right scorer, and fail on each of the BUGS."""
    path = path_of(trial)
    if is_starter(path.read_bytes()):
        raise NotStarted(f"`{path}` has only the tests that it began with. Add yours.", SAVE)
    catches = _hunt(trial)
    if escaped := [bug.name for bug in BUGS if not catches[bug]]:
        message = f"{_score(catches)} Got away: {', '.join(escaped)}."
        raise NotYet(message, _board(catches), cause=_idle_test(path))
    return f"Your tests pass a right scorer, and catch all {len(BUGS)} bugs."


def hunt_bugs(name: str) -> Picture:
    """Which of the planted bugs the tests in this file catch."""
    try:
        catches = _hunt(Trial(name))
    except (NotStarted, NotYet) as problem:
        return Picture(escape(str(problem)), str(problem))
    board, score = _board(catches), f"{_score(catches)} {wrong_import(Path(name))}".strip()
    return Picture(f"<p><b>{escape(score)}</b></p>{board.html}", f"{score}\n{board.text}")


@afresh()
def _hunt(trial: Trial) -> Catches:
    """For each bug, the first test that catches it. The tests must first pass a right scorer."""
    scorer, path = _Scorer(), path_of(trial)
    wrong = "the test, or the rule that it tests," if _projects(path) else "the test"
    tests = _load_tests(trial, scorer)
    for name, test in tests.items():
        one_test, scorer.last = trial.about(f"`{name}`"), ""
        with advising(ADVICE):
            failed = one_test.raised(AssertionError, case="a right scorer", function=test)
        if failed:
            what = f"fails, so {wrong} is wrong."
            raise one_test.not_yet("a right scorer", what, scorer.last)
    if not scorer.is_used:
        raise NotYet(
            f"No test in `{path}` calls the `my_total` of a game that it imports, so there is "
            "nowhere to plant the bugs."
        )
    catches: Catches = {}
    for bug in BUGS:
        scorer.on_trial = bug.scorer
        catches[bug] = next((name for name in tests if _fails(trial, name, tests[name])), None)
    return catches


def _fails(trial: Trial, name: str, test: Callable[[], object]) -> bool:
    """Whether a test fails. One that has to be stopped ends the whole check."""
    try:
        trial.about(f"`{name}`").run(case="a planted bug", function=test)
    except NotYet as problem:
        if problem.fault == STOPPED:
            raise
        return True
    return False


def _load_tests(trial: Trial, scorer: _Scorer) -> Tests:
    """The test functions of a file, with `scorer` as the `my_total` of each game that it tests.

    Our game stands in for lesson 8's, which may be unfinished. A project has rules of its own.
    """
    path = path_of(trial)
    for name in ["my_game", *_projects(path)]:
        sys.modules[name] = our_game() if name == "my_game" else trial.load(f"{name}.py")
        vars(sys.modules[name])["my_total"] = scorer
    try:
        module = trial.load(path)
    except NotYet as problem:
        if isinstance(problem.__cause__, ImportError) and problem.__cause__.name == "my_game":
            problem.cause = "Here our game stands in for yours, so test only the scorer."
        raise
    names = Counter(node.name for node in nodes(path) if isinstance(node, ast.FunctionDef))
    tests = {name: test for name, test in vars(module).items() if name.startswith("test")}
    for name in tests:
        if names[name] > 1:
            raise NotYet(f"Two tests are called `{name}`, so only the last one runs. Rename one.")
    return {name: test for name, test in tests.items() if callable(test)}


def _projects(tests: Path) -> list[str]:
    """The modules with a scorer that these tests import, other than lesson 8's."""
    files = [Path(f"{name}.py") for name in sorted(modules_in(tests) - {"my_game"})]
    return [
        file.stem for file in files if any("my_total" in each.gives for each in statements_of(file))
    ]


def _idle_test(path: Path) -> str:
    """A word on any function that looks like a test, but can never fail as one."""
    found = nodes(path)
    used = {node.id for node in found if isinstance(node, ast.Name)}
    for function in found:
        if isinstance(function, ast.FunctionDef) and function.name not in used:
            inside = list(ast.walk(function))
            asserts = any(isinstance(node, ast.Assert) for node in inside)
            if asserts and not function.name.startswith("test"):
                return f"`{function.name}` never runs, as its name does not begin with `test_`."
            if not asserts and any(isinstance(node, ast.Compare) for node in inside):
                return f"`{function.name}` makes a comparison, but has no `assert`."
    return ""


def _score(catches: Catches) -> str:
    return f"The tests catch {sum(map(bool, catches.values()))} of the {len(BUGS)} bugs."


def _board(catches: Catches) -> Picture:
    """A table of the bugs, and the test that caught each."""
    html, lines = "", []
    for bug, test in catches.items():
        sign, colour = LOOKS[CORRECT if test else NOT_YET]
        fate = f"caught by {test}" if test else "got away"
        lines.append(f"{sign} {bug.name} {bug.habit}: {fate}")
        cells = [
            f'<b style="color:{colour}">{sign}</b>&nbsp;<b>{bug.name}</b>',
            bug.habit,
            escape(fate) if test else f"<b>{fate}</b>",
        ]
        style = "text-align:left;padding:3px 10px"
        html += "<tr>" + "".join(f'<td style="{style}">{cell}</td>' for cell in cells) + "</tr>"
    return Picture(f'<table style="margin:0;font-size:13px">{html}</table>', "\n".join(lines))

"""What a simulation found, kept in the same little memory however long it ran."""

from dataclasses import dataclass
from math import inf, sqrt

import numpy as np

from blackjack.odds.hands import Floats

Z_95 = 1.96  # 95% of a bell curve lies within this many standard deviations of its middle.
FEWEST_ROUNDS = 30  # The mean of fewer is too far from a bell curve for that to hold.


@dataclass(frozen=True, repr=False)
class Estimate:
    """The mean winnings per chip bet, and how far luck may have moved it.

    `running_mean[i]` is the mean after `checkpoints[i]` rounds. Where the rounds cannot show
    how far, `stderr` is infinite.

    >>> Estimate(rounds=10_000, mean=-0.05, stderr=0.01, checkpoints=(), running_mean=())
    -5.00% ± 1.96% of each bet (95% interval, 10,000 rounds)
    """

    rounds: int
    mean: float
    stderr: float
    checkpoints: tuple[int, ...]
    running_mean: tuple[float, ...]

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval: the length of an error bar."""
        return Z_95 * self.stderr

    @property
    def interval(self) -> tuple[float, float]:
        """The ends of the 95% interval."""
        return self.mean - self.margin, self.mean + self.margin

    def __repr__(self) -> str:
        if self.stderr == inf:
            why = "too few" if self.rounds < FEWEST_ROUNDS else "too alike"
            rounds = "1 round" if self.rounds == 1 else f"{self.rounds:,} rounds"
            return f"{self.mean:+.2%} of each bet ({rounds}, {why} for an interval)"
        return (
            f"{self.mean:+.2%} ± {self.margin:.2%} of each bet "
            f"(95% interval, {self.rounds:,} rounds)"
        )


def standard_deviation(count: int, total: float, squares: float) -> float:
    """The spread of some results, from their sum and the sum of their squares."""
    return sqrt(max(0, squares - total**2 / count) / (count - 1)) if count > 1 else inf


def standard_error(count: int, stdev: float) -> float:
    """How far luck may have moved a mean. Results that are few, or all the same, set no limit."""
    return stdev / sqrt(count) if count >= FEWEST_ROUNDS and stdev > 1e-6 else inf


class RunningSums:
    """Adds up batches of results, noting the mean at checkpoints spread evenly on a log scale."""

    def __init__(self, rounds: int) -> None:
        self.count = 0
        self._sum = self._squares = 0.0
        self._checkpoints = np.unique(np.geomspace(1, rounds, 300).round().astype(np.int64))
        self._means: list[float] = []

    def add(self, nets: Floats) -> None:
        """Take in more rounds' results, and note the mean at each checkpoint that they pass."""
        waiting = self._checkpoints[len(self._means) :]
        due = waiting[waiting <= self.count + len(nets)]
        if len(due):
            self._means += ((self._sum + nets.cumsum()[due - self.count - 1]) / due).tolist()
        self.count += len(nets)
        self._sum += float(nets.sum())
        self._squares += float((nets * nets).sum())

    def estimate(self) -> Estimate:
        n, mean = self.count, self._sum / self.count
        stderr = standard_error(n, standard_deviation(n, self._sum, self._squares))
        checkpoints = tuple(self._checkpoints.tolist())
        return Estimate(n, mean, stderr, checkpoints, tuple(self._means))

"""Judges for lesson 7: callbacks, and the moves that they make."""

from numbers import Real

from blackjack.actions import DECLINE, HIT, STAND, Action
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.prediction import prediction
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l07_table_widgets import NO_ROUND, game_at
from blackjack.game import Game
from blackjack.rules import CASINO, CHASE, FRIENDLY, Rules

prediction(
    "count_clicks",
    1,
    slips={
        2: "Look closely at what is passed to `on_click`. Is it the function, or a call of it?",
        3: "`add_one(button)` does run. But what does it return, for `on_click` to keep?",
        0: "Brackets after a function's name call it, wherever they are.",
    },
    hint="Go line by line, and note each one that calls `add_one`.",
    praise="The brackets ran `add_one` at once. `on_click` got `None`, which no click can call.",
)


# When a move is pressed: the rules, the chips, the cards, and the moves made since the deal.
MOMENTS: dict[str, tuple[Rules, int, str, list[Action]]] = {
    "on 5 6": (CASINO, 100, "5 6 10 7 2", []),
    "on 8 8": (CASINO, 100, "8 8 10 7 2 3", []),
    "before any deal": (CASINO, 100, "", []),
    "after a blackjack ended the round": (CASINO, 100, "A K 10 7", []),
    "while insurance is on offer": (CASINO, 100, "10 9 A 7", []),
    "on 8 8 with no chips to spare": (CASINO, 10, "8 8 10 7 2 3", []),
    "on 2 3 4": (CASINO, 100, "2 3 10 7 4 5", [HIT]),
    "after standing in a Friendly game": (FRIENDLY, 100, "10 9 10 7", [STAND]),
    "on 5 6 in a Chase game": (CHASE, 100, "5 6 10 7 2", []),
}


def _press(game: Game, action: str) -> None:
    if action in game.actions:
        game.play(action)


@judge(ours=_press)
def press(trial: Trial) -> str:
    """The answer plays a move if it is legal, and otherwise changes nothing."""
    for when, moment in MOMENTS.items():
        for action in Action:
            theirs, right = game_at(*moment), game_at(*moment)
            legal = action in right.actions
            if legal:
                right.play(action)
            case = f"`'{action}'` {when}"
            before = _state(theirs)
            with advising({} if theirs.round else NO_ROUND):
                trial.run(theirs, action.value, case=case)
            if _state(theirs) == _state(right):
                continue
            if not legal:
                raise trial.not_yet(case, "should change nothing, as that move is not legal.")
            did = (
                "changed nothing" if _state(theirs) == before else "left the game in a wrong state"
            )
            expected = "It should play that move, once, with `game.play`."
            raise trial.not_yet(case, f"{did}.", expected)
    return "A click that comes too late does no harm."


def _state(game: Game) -> object:
    return game.chips, game.actions, len(game.shoe), repr(game.round)


@judge()
def autoplay(trial: Trial) -> str:
    """The answer plays some rounds of a game, and lists the chips after each."""
    trials = (100, 1, 3), (100, 3, 4), (1000, 150, 3), (10, 5, 3), (25, 200, 3), (5, 3, 3)
    for chips, rounds, seed in *trials, (100, 0, 3):
        case = f"`Game(CASINO, chips={chips}, seed={seed})` and `rounds={rounds}`"
        theirs, ours = Game(CASINO, chips, seed), Game(CASINO, chips, seed)
        result = trial.call(theirs, rounds, case=case)
        if not isinstance(result, list) or not all(isinstance(each, Real) for each in result):
            expected = "Return a list of numbers."
            raise trial.not_yet(case, f"returned {trial.shown(result)}.", expected)
        right = _history(ours, rounds)
        if len(result) != len(right):
            why = "The list needs one item for each round that was played."
            raise trial.not_yet(case, f"lists {len(result)} items.", right=str(len(right)), why=why)
        for number, (got, wanted) in enumerate(zip(result, right, strict=True), start=1):
            if got != wanted:
                what = f"lists {float(got):g} chips after round {number}."
                raise trial.not_yet(case, what, right=f"{wanted:g}")
        if _state(theirs) != _state(ours):
            raise trial.not_yet(
                case, "returned the right list, but did not play just those rounds in that game."
            )
    return "That list is all that the big table's little chart of chips needs."


def _history(game: Game, rounds: int) -> list[float]:
    """Play the rounds as `autoplay` should, and list the chips after each."""
    history: list[float] = []
    while len(history) < rounds and game.chips >= 10:
        game.deal(10)
        while play := game.in_play:
            move = HIT if play.hand.total < 17 else STAND
            game.play(DECLINE if DECLINE in game.actions else move)
        history.append(float(game.chips))
    return history

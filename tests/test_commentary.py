from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Round, Shoe
from blackjack.commentary import explain

H17 = replace(CASINO, dealer="hits_soft_17")


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "line"),
    [
        (CASINO, "A 6 9 8", "", "You have soft 17. Your move."),
        (CASINO, "A 6 9 8 9", "hit", "Your ace now counts as 1. You have 16. Your move."),
        (CASINO, "A 6 9 8 A", "hit", "You have soft 18. Your move."),
        (CASINO, "A K 9 8", "", "Blackjack! You win 15."),
        (CASINO, "9 9 A K", "insure", "Dealer has blackjack. Insurance pays 10. You break even."),
        (CASINO, "9 9 9 8 9", "hit", "You bust with 27, so the dealer need not draw. You lose 10."),
        (CASINO, "8 8 9 8 2", "split", "Hand 1 of 2 has 10. Your move."),
        (CASINO, "9 8 9 8", "stand", "Dealer stands on 17. A tie is a push. You break even."),
        (CASINO, "9 9 9 3 4 K", "stand", "must draw, draws again on 16, then busts with 26."),
        (CASINO, "9 9 2 3 2 4 5 4", "stand", "draws again on 7, 11 and 16, then stands on 20."),
        (H17, "9 9 6 A 3", "stand", "Dealer has soft 17 and must draw, then stands on soft 20."),
        (CHASE, "K 9 9 9 A", "stand", "to catch your 19, then stands on 19. Ties go to the dealer"),
        (CHASE, "K 2 9 5", "stand", "Dealer is not behind, and stands on 14. You lose 10."),
        (CHASE, "K A K A", "", "In this game 21 wins at once. You win 10."),
        (FRIENDLY, "K 9 K 9", "stand", "Dealer stands on 19. Ties go to you. You win 10."),
    ],
)
def test_the_line_explains_the_round(rules, cards, actions, line):
    play = Round(rules, Shoe.stacked(cards))
    before = play.hand
    for action in actions.split():
        play.play(action)
    assert line in explain(play, before)
    assert ("now counts" in line) == ("now counts" in explain(play, before))

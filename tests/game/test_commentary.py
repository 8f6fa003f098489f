from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Game, Round, Shoe
from blackjack.commentary import explain

H17 = replace(CASINO, dealer="hits_soft_17")
SURRENDER = replace(CASINO, surrender=True)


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
        (CASINO, "9 9 A 7", "", "Insure against a blackjack for 5, or decline?"),
        (CASINO, "9 9 A 7", "insure", "no blackjack, so the insurance is lost. You have 18."),
        (CASINO, "K 9 A 7", "insure stand", "stands on soft 18. Insurance cost 5. You win 5."),
        (CASINO, "A A 9 8 5 9", "split", "Split aces get one card each. Dealer stands on 17."),
        (SURRENDER, "K 6 9 8", "surrender", "half your bet comes back. You lose 5."),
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


def test_only_split_aces_are_said_to_get_one_card():
    dealt = Round(CASINO, Shoe.stacked("8 8 9 8 K K"))
    for action in "split", "stand", "stand":
        dealt.play(action)
    assert explain(dealt) == "Dealer stands on 17. You win 20."


def test_insurance_that_the_chips_do_not_cover_is_not_offered():
    game = Game(CASINO, chips=14, shoe=Shoe.stacked("9 9 A 7"))
    game.deal(10)
    assert "do not cover insurance" in explain(game.round, actions=game.actions)

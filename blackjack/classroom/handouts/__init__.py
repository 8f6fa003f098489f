"""`blackjack handout`: copies of the lessons for a class, and a solved copy for its teacher."""

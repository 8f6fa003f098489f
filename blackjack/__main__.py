"""Lets `python -m blackjack` do what the `blackjack` command does."""

from blackjack.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

from statistics import mean

from blackjack.counting import HI_LO


def count(seen, tags):
    return sum(tags[int(card)] for card in seen)


def tags_by(effects, size=abs, whole=round):
    largest = max(map(size, effects.values()))
    return {value: whole(effect / largest) for value, effect in effects.items()}


def tags_in_place(effects):
    effects.update(tags_by(effects))
    return effects


def tags_over(effects, largest):
    return {value: round(effect / largest) for value, effect in effects.items()}


def priced(ramp, rows, count_of):
    return sum(row.share * ramp(count_of(row)) * row.mean for row in rows)


WRONG = [
    ("make_tags", lambda effects: tags_by(effects, size=float), "effect ÷ 0.009, rounded"),
    ("make_tags", lambda effects: tags_by(effects, whole=int), "effect ÷ 0.8, rounded"),
    ("make_tags", lambda effects: tags_by(effects, whole=float), "effect ÷ 0.8, rounded"),
    ("make_tags", lambda effects: {v: round(e) for v, e in effects.items()}, "0.003"),
    ("make_tags", lambda effects: HI_LO, "For {2: 0.8"),
    ("make_tags", tags_in_place, "changed the dictionary"),
    ("running_count", lambda seen, tags: count(seen, HI_LO), "tags: 2, 3, -2, 0"),
    ("running_count", lambda seen, tags: -count(seen, tags), "tags: 1, 1, -1, 1"),
    ("running_count", lambda seen, tags: count(set(seen), tags), "5♠ 5♠"),
    ("true_count", lambda seen, tags, decks: count(seen, tags) / decks, "48 cards are left"),
    (
        "true_count",
        lambda s, tags, decks: count(s, tags) / (52 * decks - len(s)),
        "48 cards are left",
    ),
    ("true_count", lambda s, tags, decks: count(s, tags) / (6 - len(s) / 52), "48 cards are left"),
    (
        "true_count",
        lambda s, tags, decks: count(s, tags) // (decks - len(s) / 52),
        "48 cards are left",
    ),
    ("true_count", lambda s, tags, decks: count(s, HI_LO) / (decks - len(s) / 52), "the tags {"),
    (
        "price_ramp",
        lambda ramp, rows: sum(ramp(r.true_count) * r.mean for r in rows),
        "0.75 × 10 × -0.02 +",
    ),
    ("price_ramp", lambda ramp, rows: sum(r.share * r.mean for r in rows), "0.75 × 10 × -0.02 +"),
    (
        "price_ramp",
        lambda ramp, rows: mean(r.share * ramp(r.true_count) * r.mean for r in rows),
        "0.75 × 10 × -0.02 +",
    ),
    ("my_ramp", lambda count: 10, "still bets 10"),
    ("my_ramp", lambda count: 100, "no edge there"),
    ("my_ramp", lambda count: max(10, 20 * count), "from 10 to 100"),
    ("my_ramp", lambda count: 50 if count == 3 else 10, "less than at +3"),
    ("my_ramp", lambda count: "10", "from 10 to 100"),
    (
        "make_tags",
        lambda effects: tags_over(effects, abs(max(effects.values()))),
        "effect ÷ 0.009, rounded",
    ),
    ("make_tags", lambda effects: tags_over(effects, max(effects)), "effect ÷ 0.8, rounded"),
    (
        "make_tags",
        lambda effects: tags_by(effects, whole=lambda x: round(abs(x))),
        "effect ÷ 0.8, rounded",
    ),
    ("running_count", lambda seen, tags: sum(tags[card] for card in seen), "). The keys of tags"),
    ("running_count", lambda seen, tags: sum(tags[c.rank] for c in seen), "tags[int(card)]"),
    ("running_count", lambda seen, tags: sum(tags[int(c.rank)] for c in seen), "tags[int(card)]"),
    ("running_count", lambda seen, tags: sum(map(int, seen)), "tags: 1, 1, -1, 1"),
    (
        "true_count",
        lambda s, tags, decks: count(s, tags) / (52 * decks - len(s)) / 52,
        "48 cards are left",
    ),
    ("true_count", lambda s, tags, decks: count(s, tags) / (decks - s / 52), "len(seen)"),
    ("price_ramp", lambda ramp, rows: priced(ramp, rows, lambda row: row), "row.true_count"),
    ("price_ramp", lambda ramp, rows: priced(ramp, rows, lambda row: row.count), "row.true_count"),
]

RIGHT = [
    ("true_count", lambda seen, tags, decks: 52 * count(seen, tags) / (52 * decks - len(seen))),
    ("my_ramp", lambda count: 100 if count >= 2 else 10),
]

from collections import defaultdict
from statistics import mean

from blackjack.counting import HI_LO


def count(seen, tags):
    return sum(tags[int(card)] for card in seen)


def grouped(visits, item=lambda visit: visit.rounds):
    groups = defaultdict(list)
    for visit in visits:
        groups[visit.system].append(item(visit))
    return groups


def appends_only_to_old_lists(visits):
    groups = {}
    for visit in visits:
        if visit.system in groups:
            groups[visit.system].append(visit.rounds)
        else:
            groups[visit.system] = []
    return groups


def two_systems_only(visits):
    return {name: [v.rounds for v in visits if v.system == name] for name in ("flat", "doubling")}


def tags_by(effects, size=abs, whole=round):
    largest = max(map(size, effects.values()))
    return {value: whole(effect / largest) for value, effect in effects.items()}


def tags_in_place(effects):
    effects.update(tags_by(effects))
    return effects


WRONG = [
    ("double_up", lambda bet, result: 2 * bet if result < 0 else 10, "push as a win"),
    ("double_up", lambda bet, result: 10 if result > 0 else 2 * bet, "push as a loss"),
    ("double_up", lambda bet, result: 2 * bet if result < 0 else bet, "Go back to 10"),
    ("double_up", lambda bet, result: {-1: 2 * bet, 0: bet}.get(result, 10), "result of -2"),
    ("double_up", lambda bet, result: 20 if result < 0 else 10 if result else bet, "bet of 40"),
    ("rounds_by_system", lambda visits: {v.system: [v.rounds] for v in visits}, "last visit"),
    ("rounds_by_system", appends_only_to_old_lists, "first visit"),
    ("rounds_by_system", two_systems_only, "bold"),
    ("rounds_by_system", lambda visits: grouped(visits, lambda v: len(v.path)), "8"),
    ("rounds_by_system", lambda vs: {k: sorted(r) for k, r in grouped(vs).items()}, "bold"),
    ("share_at_least", lambda numbers, least: mean(n > least for n in numbers), "equal to least"),
    ("share_at_least", lambda numbers, least: sum(n >= least for n in numbers), "Divide by"),
    ("share_at_least", lambda ns, least: 100 * mean(n >= least for n in ns), "percentage"),
    ("share_at_least", lambda ns, least: sum(n >= least for n in ns) / 4, "[3, 1, 2]"),
    ("make_tags", lambda effects: tags_by(effects, size=float), "use abs"),
    ("make_tags", lambda effects: tags_by(effects, whole=int), "cuts off"),
    ("make_tags", lambda effects: tags_by(effects, whole=float), "does not round"),
    ("make_tags", lambda effects: {v: round(e) for v, e in effects.items()}, "0.003"),
    ("make_tags", lambda effects: HI_LO, "For {2: 0.8"),
    ("make_tags", tags_in_place, "changed the dictionary"),
    ("running_count", lambda seen, tags: count(seen, HI_LO), "does not use the tags"),
    ("running_count", lambda seen, tags: -count(seen, tags), "wrong way round"),
    ("running_count", lambda seen, tags: count(set(seen), tags), "5♠ 5♠"),
    ("true_count", lambda seen, tags, decks: count(seen, tags) / decks, "all the decks"),
    ("true_count", lambda s, tags, decks: count(s, tags) / (52 * decks - len(s)), "into decks"),
    ("true_count", lambda s, tags, decks: count(s, tags) / (6 - len(s) / 52), "six decks"),
    ("true_count", lambda s, tags, decks: count(s, tags) // (decks - len(s) / 52), "rounds down"),
    ("true_count", lambda s, tags, decks: count(s, HI_LO) / (decks - len(s) / 52), "the tags {"),
    ("price_ramp", lambda ramp, rows: sum(ramp(r.true_count) * r.mean for r in rows), "share of"),
    ("price_ramp", lambda ramp, rows: sum(r.share * r.mean for r in rows), "leaves out the bet"),
    (
        "price_ramp",
        lambda ramp, rows: mean(r.share * ramp(r.true_count) * r.mean for r in rows),
        "do not divide again",
    ),
    ("my_ramp", lambda count: 10, "still bets 10"),
    ("my_ramp", lambda count: 100, "no edge there"),
    ("my_ramp", lambda count: max(10, 20 * count), "from 10 to 100"),
    ("my_ramp", lambda count: 50 if count == 3 else 10, "less than at +3"),
    ("my_ramp", lambda count: "10", "from 10 to 100"),
]

RIGHT = [
    ("rounds_by_system", grouped),
    ("share_at_least", lambda numbers, least: mean(n >= least for n in numbers)),
    ("true_count", lambda seen, tags, decks: 52 * count(seen, tags) / (52 * decks - len(seen))),
    ("my_ramp", lambda count: 100 if count >= 2 else 10),
]

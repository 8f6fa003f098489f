from collections import defaultdict
from statistics import mean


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


def appends_only_to_new_lists(visits):
    groups = {}
    for visit in visits:
        if visit.system not in groups:
            groups[visit.system] = []
            groups[visit.system].append(visit.rounds)
    return groups


def starts_no_lists(visits):
    groups = {}
    for visit in visits:
        groups[visit.system].append(visit.rounds)
    return groups


WRONG = [
    ("double_up", lambda bet, result: 2 * bet if result < 0 else 10, "was a push"),
    ("double_up", lambda bet, result: 10 if result > 0 else 2 * bet, "was a push"),
    ("double_up", lambda bet, result: 2 * bet if result < 0 else bet, "was a win"),
    ("double_up", lambda bet, result: {-1: 2 * bet, 0: bet}.get(result, 10), "result of -2"),
    ("double_up", lambda bet, result: 20 if result < 0 else 10 if result else bet, "bet of 40"),
    (
        "rounds_by_system",
        lambda visits: {v.system: [v.rounds] for v in visits},
        "yours has [9], not [7, 9]",
    ),
    ("rounds_by_system", appends_only_to_old_lists, "yours has [9], not [7, 9]"),
    ("rounds_by_system", two_systems_only, "bold"),
    ("rounds_by_system", lambda visits: grouped(visits, lambda v: len(v.history)), "8"),
    ("rounds_by_system", lambda vs: {k: sorted(r) for k, r in grouped(vs).items()}, "bold"),
    ("share_at_least", lambda numbers, least: mean(n > least for n in numbers), "3 out of 4"),
    ("share_at_least", lambda numbers, least: sum(n >= least for n in numbers), "3 out of 4"),
    ("share_at_least", lambda ns, least: 100 * mean(n >= least for n in ns), "3 out of 4"),
    ("share_at_least", lambda ns, least: sum(n >= least for n in ns) / 4, "[3, 1, 2]"),
    ("double_up", lambda bet, r: 2 * bet if r == -1 else 10 if r > 0 else bet, "was a loss"),
    ("double_up", lambda bet, r: 2 * bet if r < 0 else 10 if r == 1 else bet, "was a win"),
    ("rounds_by_system", appends_only_to_new_lists, "yours has [7], not [7, 9]"),
    ("rounds_by_system", starts_no_lists, "Start a list for a system that is new"),
    ("rounds_by_system", lambda visits: grouped(visits, lambda v: v["rounds"]), "with a dot"),
    ("share_at_least", lambda ns, least: sum(n for n in ns if n >= least) / len(ns), "3 out of 4"),
]

RIGHT = [
    ("rounds_by_system", grouped),
    ("share_at_least", lambda numbers, least: mean(n >= least for n in numbers)),
]

"""Random programs, made of the Python that a student might write, slips and all."""

from random import Random

PREAMBLE = """
from functools import cache
count, seen = 0, []
class Box:
    def __init__(self, items):
        self.items, self.size = items, 0
    def add(self, n):
        self.size += 1
        self.items.append(n)
        return self.size
    def __len__(self):
        seen.append("len")
        return len(self.items)
@cache
def kept(n):
    return [n]
def bump(n):
    global count
    count += 1
    return n + count
def counting(n):
    for step in range(n % 3):
        seen.append(step)
        yield step
def down(n):
    return n if n % 3 == 0 else down(n - 1)
"""
# In these, N is any number, L a list, T a test, V a variable that holds a number, and W a list.
FORMS = {
    "V": ["a", "b", "c"],
    "W": ["xs", "ys"],
    "N": [
        *("V", "V", "2", "count", "len(L)", "N + N * N", "N - N // 2", "-N", "bump(N)", "down(N)"),
        *("(N if T else N)", "(N or N)", "W.pop()", "box.add(N)", "box.size", "sum(L)", "W[N]"),
        *("sum(n + N for n in (L)[:3])", "(lambda n: n + N)(N)", "inner(N)", "len(f'{V:>{2}}')"),
    ],
    "L": [
        *(
            "W",
            "W",
            "[N, N]",
            "W[1:]",
            "L + L",
            "[n * N for n in (L)[:3] if T]",
            "kept(N)",
            "box.items",
        ),
        *("sorted(L, key=lambda n: -n)", "[*counting(N)]", "[*{n: N for n in W[:3]}.values()]"),
    ],
    "T": [
        *("N < N", "N == N", "N < N <= N", "N in L", "not T", "T and T", "T or T", "box", "W"),
        *("V == 1 or 2", "any(n > N for n in (L)[:3])"),
    ],
}
LINES = [
    *("V = N", "V = N", "V += N", "V, V = N, N", "W = L", "W += L", "W.append(N)", "W[0] = N"),
    *("W = W.sort() or L", "ys = ys.append(N)", "box.size = N", "kept(1).append(N)", "N", "del c"),
    *(
        "del W[0]",
        "seen.append(N)",
        "return N",
        "if T: return L",
        "for k in (L)[:2]: seen.append(k + N)",
    ),
    *("from math import floor as c; c = N", "assert T"),
]
BLOCKS = [
    ["if T:"],
    ["if T:", "elif T:", "else:"],
    ["for V in (L)[:3]:"],
    ["for V in counting(N):", "else:"],
    ["while (turns := turns + 1) < 4 and (T):"],
    ["try:", "except (IndexError, NameError) as error:", "finally:"],
]
START = """
def f(a, b, xs):
    c, turns, ys, box = 1, 0, [3, 4, 5], Box(xs)
    def inner(n):
        nonlocal b
        b += 1
        return n - b
"""


def program(seed):
    """The source of a function `f(a, b, xs)`, with its helpers."""
    body = "\n".join(block(Random(seed), 1, 6))
    return f"{PREAMBLE}{START}{body}\n    return a, b, xs, ys, box\n"


def block(rng, depth, size):
    for _ in range(size):
        if depth < 3 and rng.random() < 0.3:
            for heading in rng.choice(BLOCKS):
                yield "    " * depth + filled(rng, heading)
                yield from block(rng, depth + 1, rng.randint(1, 2))
        else:
            yield "    " * depth + filled(rng, rng.choice(LINES))


def filled(rng, form, depth=0):
    """A form, with each of its capital letters replaced. The deepest take the simplest forms."""
    parts = []
    for letter, following in zip(form, form[1:] + " ", strict=True):
        if letter in FORMS and not following.isalpha():
            choices = FORMS[letter] if depth < 2 else FORMS[letter][:2]
            parts.append(filled(rng, rng.choice(choices), depth + 1))
        else:
            parts.append(letter)
    return "".join(parts)

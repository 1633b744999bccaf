"""Solves each task of a starter set from its prompt alone, and compares: check.py FILE.

It shares nothing with the generator. It runs the traced programs, and tries every case of a puzzle.
"""
import contextlib
import io
import itertools
import json
import re
import sys
from fractions import Fraction


def numbers(text):
    return [int(n) for n in re.findall(r"\d+", text)]


def letters(text):
    return re.findall(r"(?<![A-Za-z])[A-Z](?![A-Za-z])", text)


def bullets(text):
    return re.findall(r"(?m)^- (.*)", text)


def meaning(line, table):
    (found,) = [value for words, value in table.items() if re.search(words, line)]
    return found


def traced(text):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(text.split("```python")[1].split("```")[0], {})
    return printed.getvalue().strip()


def steps(text):
    value = numbers(text)[0]
    for line in re.findall(r"(?m)^\d+\. (.*)", text):
        value = meaning(line, {
            "remainder|余数": lambda v, n: v % n,
            "rounding down|向下取整": lambda v, n: v // n,
            "Multiply|乘以": lambda v, n: v * n,
            r"Add \d|加上 \d": lambda v, n: v + n,
            "Reverse|倒过来": lambda v: int(str(v)[::-1]),
            "sum of|之和": lambda v: v + sum(map(int, str(v))),
        })(value, *numbers(line))
    return value


def loan(text):
    owed, percent, payment, every, fee, months = map(Fraction, re.findall(r"\d+(?:\.\d+)?", text))
    for month in range(1, int(months) + 1):
        owed += owed * percent // 100 - payment + (fee if month % every == 0 else 0)
    return owed


def stock(text):
    first, *moves, question = text.split("\n")
    held = dict(zip(letters(first), numbers(first)))
    for move in moves:
        names, (amount,) = letters(move), numbers(move)
        if "%" in move:
            amount, receiver = held[names[0]] * amount // 100, names[1]
        else:
            receiver = names[1] if held[names[1]] < held[names[-1]] else names[-1]
        held[names[0]] -= amount
        held[receiver] += amount
        assert held[names[0]] >= 0
    return held[letters(question)[0]]


def order(text):
    rules = [(meaning(line, {
        "before|之前": lambda a, b: a < b,
        "differ|相差": lambda a, b, gap: abs(a - b) == gap,
        "not next|不相邻": lambda a, b: abs(a - b) != 1,
        "not in|不在第": lambda a, slot: a != slot,
        "between|之间": lambda a, b, c: b < a < c or c < a < b,
    }), letters(line), numbers(line)) for line in bullets(text)]
    cases = map("".join, itertools.permutations("ABCDEFGH"[: numbers(text)[0]]))
    (only,) = [case for case in cases if all(rule(*(case.index(n) + 1 for n in names), *rest) for rule, names, rest in rules)]
    return only


def subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in itertools.combinations(items, size))


def liars(text):
    claims = {line[0]: (meaning(line, {
        "same kind|同一类": lambda a, b: a == b,
        "is honest and|，而": lambda a, b: a and not b,
        "At least|至少": lambda a, b: not (a and b),
        "exactly|恰有": lambda a, b, c, count: [a, b, c].count(True) == count,
    }), letters(line)[1:], numbers(line)) for line in bullets(text)}
    (only,) = [honest for honest in subsets(claims) if all(
        claim(*(n in honest for n in names), *rest) == (who in honest) for who, (claim, names, rest) in claims.items())]
    return "".join(only)


def count(text):
    length, divisor, total, banned = numbers(text)
    multiples = (str(n) for n in range(0, 10**length, divisor) if n >= 10 ** (length - 1))
    return sum(sum(map(int, n)) == total and str(banned) not in n and not re.search(r"(.)\1", n) for n in multiples)


def knapsack(text):
    items = {line[0]: numbers(line) for line in bullets(text)}
    rules = text.split("\n")[-1]
    (limit,), (a, b, c, d) = numbers(rules), letters(rules)
    allowed = (s for s in subsets(items) if not (a in s and b in s) and (c not in s or d in s))
    return max(sum(items[n][1] for n in s) for s in allowed if sum(items[n][0] for n in s) <= limit)


SOLVERS = {solver.__name__: solver for solver in (steps, loan, stock, order, liars, count, knapsack)}
SOLVERS.update(dict.fromkeys(("loop", "list", "string", "recursion"), traced), power=lambda text: pow(*numbers(text)))

with open(sys.argv[1], encoding="utf-8") as file:
    tasks = [json.loads(line) for line in file]
wrong = 0
for task in tasks:
    solved = str(SOLVERS[task["id"].split("-")[1]](task["prompt"].rsplit("\n\n", 1)[0]))
    if solved != task["expected"]:
        wrong += 1
        print(f"{task['id']}: the file says {task['expected']}, and the prompt gives {solved}")
print(f"{len(tasks) - wrong} of {len(tasks)} answers follow from their questions.")
sys.exit(wrong > 0)

"""Deciding inequalities under assumptions, with Z3. Only "there is no such point" is ever taken as proof."""

from __future__ import annotations

import itertools
import threading
from functools import lru_cache
from typing import Any

import sympy
import z3

from subgame.exact.symbolic.conditions import (
    NEGATIVE,
    POSITIVE,
    RELATIONS,
    ZERO,
    Condition,
    Expr,
    Junction,
    Sign,
    all_of,
    as_condition,
    both,
    compare,
    negation,
)
from subgame.exact.symbolic.stopping import current_budget

Witness = dict[Expr, Expr]  # letters, roots and logarithms, each with a value good to DIGITS places
DIGITS = 60
# Z3's procedures fail on different questions, so each gets a short turn before any gets a long one.
_TURNS = (("nlsat", 0.4), ("smt", 0.4), ("shuffled", 1.0), ("nlsat", 4.0), ("shuffled", 6.0))
_QUICK_MILLISECONDS = 40
_numbers = itertools.count()
_one_at_a_time = threading.Lock()  # Z3's context is not safe for threads


class Undecided(Exception):
    """Z3 found neither a point nor a proof that there is none."""


class Prover:
    """Answers questions about all real values of the letters that meet the assumptions.

    Conditions are SymPy's or those of `conditions`. Formulas are taken to be defined. With `log` or `exp`
    in them, a true claim may go unproved, but a false one is never proved.
    """

    def __init__(self, *assumptions: Any) -> None:
        self.assumed = all_of(map(as_condition, assumptions))

    def given(self, *more: Any) -> Prover:
        return Prover(self.assumed, *more)

    def witness(self, condition: Any = True) -> Witness | None:
        """A point where it holds, or None if it is proved that there is none. May raise Undecided."""
        return _search(both(self.assumed, as_condition(condition)), True)

    def refutes(self, condition: Any) -> bool:
        """Whether it is proved to hold nowhere."""
        try:
            return _search(both(self.assumed, as_condition(condition)), False) is None
        except Undecided:
            return False

    def proves(self, condition: Any) -> bool:
        """Whether it is proved to hold everywhere."""
        return self.refutes(negation(as_condition(condition)))

    def decide(self, condition: Any) -> bool | None:
        """None where it depends on the letters, or could not be settled."""
        return True if self.proves(condition) else False if self.refutes(condition) else None

    def signs(self, formula: Expr) -> int:
        """The signs that are not ruled out, as NEGATIVE | ZERO | POSITIVE."""
        each = (NEGATIVE, ZERO, POSITIVE)
        return sum(sign for sign in each if not self.refutes(compare(formula, RELATIONS[sign])))


@lru_cache(maxsize=5_000)
def _search(condition: Condition, with_values: bool) -> Witness | None:
    if isinstance(condition, bool):
        return {} if condition else None
    script, unknowns = _script(condition)
    with _one_at_a_time:
        return _z3().solve(script, unknowns, with_values)


class _Z3:
    """A context with a parser and a solver that stay, as making those costs more than most questions."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.parser, self.declared = z3.ParserContext(self.context), set[Expr]()
        self.quick = z3.SimpleSolver(self.context)
        self.quick.set(timeout=_QUICK_MILLISECONDS, ctrl_c=False)

    def solve(self, script: str, unknowns: list[Expr], with_values: bool) -> Witness | None:
        budget = current_budget()
        budget.check()
        for x in set(unknowns) - self.declared:
            self.parser.add_decl(z3.Real(_name(x), self.context).decl())
            self.declared.add(x)
        claims = self.parser.from_string(script)
        if not with_values and (verdict := self._quickly(claims)) != z3.unknown:
            return None if verdict == z3.unsat else {}
        for method, seconds in _TURNS:
            solver = self._solver(method)
            # In a long turn Z3 must take Ctrl-C itself. In a short one it might lose it.
            solver.set(timeout=int(1000 * min(seconds, budget.remaining)) + 1, ctrl_c=seconds > 0.5)
            solver.add(claims)
            if (verdict := solver.check()) == z3.unsat:
                return None
            if verdict == z3.sat:
                model, wanted = solver.model(), unknowns if with_values else []
                return {x: _value(model.eval(z3.Real(_name(x), self.context), True)) for x in wanted}
            if "keyboard" in solver.reason_unknown():
                raise KeyboardInterrupt
            budget.check()
        raise Undecided

    def _quickly(self, claims: Any) -> Any:
        self.quick.pop(self.quick.num_scopes())  # here, since a stop may have cut the last question short
        self.quick.push()
        self.quick.add(claims)
        return self.quick.check()

    def _solver(self, method: str) -> Any:
        if method == "smt":
            return z3.SimpleSolver(self.context)
        tactic = z3.Tactic("qfnra-nlsat", self.context)
        return (
            z3.With(tactic, shuffle_vars=True, seed=7, ctx=self.context) if method == "shuffled" else tactic
        ).solver()


_z3 = lru_cache(_Z3)


def _value(number: Any) -> Expr:
    exact = number.approx(DIGITS) if z3.is_algebraic_value(number) else number
    return sympy.Rational(exact.numerator_as_long(), exact.denominator_as_long())


# The question is written in SMT-LIB, under names of our own. That is far quicker than Z3's Python objects.

_Text = tuple[str, tuple[Expr, ...]]  # with the unknowns that it names
_names: dict[Expr, str] = {}


def _name(unknown: Expr) -> str:
    return _names.get(unknown) or _names.setdefault(unknown, f"v{next(_numbers)}")


def _applied(function: str, *parts: _Text) -> _Text:
    unknowns = tuple(dict.fromkeys(x for _, named in parts for x in named))
    return f"({function} {' '.join(text for text, _ in parts)})", unknowns


def _script(condition: Condition) -> tuple[str, list[Expr]]:
    claims, unknowns = [_claim(condition)], dict[Expr, None]()
    for _, named in claims:  # the list grows, as one root may stand inside another
        for x in named:
            if x not in unknowns:
                unknowns[x] = None
                claims += [] if x.is_Symbol else [_meaning(x)]
    claims += map(_claim, _tangents(list(unknowns)))
    return f"(assert (and {' '.join(text for text, _ in claims)}))", list(unknowns)


@lru_cache(maxsize=5_000)
def _claim(condition: Condition) -> _Text:
    if isinstance(condition, Junction):
        return _applied("and" if condition.every else "or", *map(_claim, condition.parts))
    return _comparison(condition) if isinstance(condition, Sign) else (str(condition).lower(), ())


@lru_cache(maxsize=20_000)
def _comparison(sign: Sign) -> _Text:
    top, bottom = _fraction(sign.formula)
    relation = {"==": "=", "!=": "distinct"}.get(RELATIONS[sign.signs], RELATIONS[sign.signs])
    return _applied(relation, _times(top, bottom), ("0.0", ()))


_ONE: _Text = ("1.0", ())


def _times(*factors: _Text) -> _Text:
    kept = [x for x in factors if x is not _ONE]
    return _ONE if not kept else kept[0] if len(kept) == 1 else _applied("*", *kept)


@lru_cache(maxsize=50_000)
def _fraction(formula: Expr) -> tuple[_Text, _Text]:
    """A numerator and a denominator, since Z3 decides polynomials."""
    if formula.is_Rational:
        size = f"(/ {abs(formula.p)}.0 {formula.q}.0)"
        return (f"(- {size})" if formula.p < 0 else size, ()), _ONE
    if formula.is_Add:
        terms = list(map(_fraction, formula.args))
        bottoms = list(dict.fromkeys(bottom for _, bottom in terms))
        tops = (_times(top, *(x for x in bottoms if x != bottom)) for top, bottom in terms)
        return _applied("+", *tops), _times(*bottoms)
    if formula.is_Mul:
        above, below = zip(*map(_fraction, formula.args), strict=True)
        return _times(*above), _times(*below)
    if formula.is_Pow and formula.exp.is_Rational and (formula.exp.p != 1 or formula.exp.q == 1):
        times, degree = formula.exp.p, formula.exp.q
        top, bottom = _fraction(formula.base) if degree == 1 else _unknown(_root(formula.base, degree))
        top, bottom = _times(*[top] * abs(times)), _times(*[bottom] * abs(times))
        return (top, bottom) if times > 0 else (bottom, top)
    return _unknown(formula)


def _root(base: Expr, degree: int) -> Expr:
    return sympy.Pow(base, sympy.Rational(1, degree), evaluate=False)


def _unknown(formula: Expr) -> tuple[_Text, _Text]:
    return (_name(formula), (formula,)), _ONE


@lru_cache(maxsize=5_000)
def _meaning(x: Expr) -> _Text:
    """What is known of a part that is no polynomial. It never rules out a true value."""
    if x.is_Pow and x.exp.is_Rational:
        (top, bottom), root = _fraction(x.base), _unknown(x)[0]
        exact = _applied("=", _times(*[root] * x.exp.q, bottom), top)
        real = _applied("or", _claim(compare(x.base, "<")), exact, _applied("=", bottom, ("0.0", ())))
        return _applied("and", _applied(">=", root, ("0.0", ())), real)
    if x.is_number and (value := x.evalf(30)).is_Float:
        middle, error = sympy.Rational(value), abs(sympy.Rational(value)) / 10**20
        return _claim(both(Sign(x - middle + error, POSITIVE), Sign(x - middle - error, NEGATIVE)))
    if isinstance(x, sympy.Abs):
        return _claim(Junction(True, (Sign(x, ZERO | POSITIVE), _one_of(x, (x.args[0], -x.args[0])))))
    if isinstance(x, sympy.Max | sympy.Min):
        bounds = (compare(x, ">=" if isinstance(x, sympy.Max) else "<=", part) for part in x.args)
        return _claim(both(*bounds, _one_of(x, x.args)))
    if isinstance(x, sympy.Piecewise):
        rest: Condition = True
        for value, test in reversed(x.args):
            holds = as_condition(test)
            rest = Junction(False, (both(holds, compare(x, "==", value)), both(negation(holds), rest)))
        return _claim(rest)
    if x.is_Pow:
        return _claim(Junction(False, (compare(x.base, "<="), Sign(x, POSITIVE))))
    return _claim(Sign(x, POSITIVE) if isinstance(x, sympy.exp) else True)


def _one_of(x: Expr, values: tuple[Expr, ...]) -> Condition:
    return Junction(False, tuple(compare(x, "==", value) for value in values))


def _tangents(unknowns: list[Expr]) -> list[Condition]:
    """The logarithm lies under each of its tangents. That orders the values of `log` and `exp` too."""
    graph = [(x.args[0], x) for x in unknowns if isinstance(x, sympy.log)]
    graph += [
        (x, sympy.S.One if x is sympy.E else x.exp)
        for x in unknowns
        if x is sympy.E or isinstance(x, sympy.exp)
    ]
    graph += [(1 / u, -v) for u, v in graph if u.is_Rational]  # SymPy writes log(1/2) as -log(2)
    points = list(dict.fromkeys([(sympy.S.One, sympy.S.Zero), *graph]))
    facts: list[Condition] = []
    for (u, log_u), (v, log_v) in itertools.permutations(points, 2):
        if not (u.is_number and v.is_number):
            same = both(compare(u, "==", v), compare(log_u, "==", log_v))
            under = both(compare(u, "!=", v), compare(v * (log_u - log_v), "<", u - v))
            facts.append(Junction(False, (compare(u, "<="), compare(v, "<="), same, under)))
    return facts

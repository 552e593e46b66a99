"""Make small mechanical changes to code: an operator, a constant, a comparison, an axis."""

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_OPPOSITES = [
    ("min", "max"),
    ("argmin", "argmax"),
    ("idxmin", "idxmax"),
    ("minimum", "maximum"),
    ("any", "all"),
    ("sum", "mean"),
    ("std", "var"),
    ("index", "columns"),
]
SWAPS = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}


@dataclass(frozen=True)
class Mutant:
    change: str
    """Such as "a > b → a >= b", with "(2)" after it if that could be done in several places."""
    code: str


def mutants(source: str) -> Iterator[Mutant]:
    """Every version of the code that differs from it in one place.

    >>> [mutant.code for mutant in mutants("y = x.sum(axis=0) - z")]
    ['y = x.sum(axis=0) + z', 'y = x.mean(axis=0) - z', 'y = x.sum(axis=1) - z']
    """
    tree = ast.parse(source)
    changes: list[str] = []
    for parent in list(ast.walk(tree)):
        for node in list(ast.iter_child_nodes(parent)):
            for replacement in _replacements(node, parent):
                # A bare constant or name means little without what is around it.
                shown = parent if isinstance(node, ast.Constant | ast.Name) else node
                before = _first_line(shown)
                _put(parent, node, replacement)
                after, code = (
                    _first_line(replacement if shown is node else parent),
                    ast.unparse(tree),
                )
                _put(parent, replacement, node)
                changes.append(change := f"{before} → {after}")
                times = changes.count(change)
                yield Mutant(change if times == 1 else f"{change} ({times})", code)


def _replacements(node: ast.AST, parent: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_changed(node, op=other()) for other in OPERATORS.get(type(op), []))
        case ast.Compare(ops=ops):
            for at, comparison in enumerate(ops):
                for other in OPERATORS.get(type(comparison), []):
                    yield _changed(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield copy(operand)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            axis = isinstance(parent, ast.keyword) and parent.arg == "axis"
            others = [1 - abs(value)] if axis else [value + 1, value - 1]
            yield from map(ast.Constant, others)
        case ast.Attribute(attr=name) if name in SWAPS:
            yield _changed(node, attr=SWAPS[name])
        case ast.Name(id="min" | "max" | "any" | "all" as name):
            yield _changed(node, id=SWAPS[name])


def _changed(node: ast.AST, **fields: object) -> ast.AST:
    twin = copy(node)
    vars(twin).update(fields)
    return twin


def _put(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for name, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, name, new)
        elif isinstance(value, list):
            value[:] = [new if item is old else item for item in value]


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).splitlines()[0]

"""Refuse a query that would compare `grid_count` as text, in which 9 comes after 10.

The column is given a type that nothing else has. sqlglot's type inference then follows it through aliases,
subqueries and `*`, and through the functions that pass it on unchanged.
"""

import sqlglot
from sqlalchemy import Connection, exists, select
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify

from archive.db.grids import grid_counts, grid_mirror_counts, grid_word_counts
from archive.db.models import tables, views
from archive.errors import InputError

_REMEDY = "Use approximate_count, as in: SELECT grid_count FROM grid_counts ORDER BY approximate_count DESC"
_TABLES = (grid_counts, grid_mirror_counts, grid_word_counts)
_COUNT = exp.DType.NVARCHAR
_PICKING = (exp.Max, exp.Min, exp.Greatest, exp.Least, exp.Median, exp.Between)
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Mod, exp.Neg, exp.Abs, exp.Round, exp.Sum, exp.Avg)


def check(connection: Connection, query: str) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    tree = _typed(query, sqlglot.Dialect.get_or_raise("sqlite" if is_sqlite else "postgres"))
    if any(map(_compares_counts, tree.walk())):
        raise InputError(f"grid_count is text, in which 9 comes after 10. {_REMEDY}")
    # SQLite would cast a huge count to the largest integer, without a word.
    casts = [cast for cast in tree.find_all(exp.Cast) if cast.is_type(*exp.DataType.INTEGER_TYPES)]
    for table in _TABLES if is_sqlite and any(_is_count(cast.this) for cast in casts) else ():
        if connection.scalar(select(exists().where(table.c.approximate_count >= 2.0**63))):
            raise InputError(f"Some grid_count in this archive is too large for an integer. {_REMEDY}")


def _typed(query: str, dialect: sqlglot.Dialect) -> exp.Expr:
    schema = sqlglot.MappingSchema(
        {
            name: {column.name: _COUNT.value if column.name == "grid_count" else "int" for column in table.c}
            for name, table in {**tables.tables, **views.tables}.items()
        }
    )
    rules = dialect.EXPRESSION_METADATA | {kind: {"returns": exp.DType.DOUBLE} for kind in _ARITHMETIC}
    to_count = {kind: {_COUNT} for kind in exp.DType}
    try:
        tree = sqlglot.parse_one(query, dialect=dialect)
        tree = qualify(tree, dialect=dialect, schema=schema, validate_qualify_columns=False)
        return annotate_types(tree, schema, expression_metadata=rules, coerces_to=to_count)
    except (SqlglotError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"The query could not be checked for sorting grid_count: {cause}") from None


def _compares_counts(node: exp.Expr) -> bool:
    if isinstance(node, exp.Ordered):
        return _is_count(node.this) and not _only_breaks_ties(node)
    if isinstance(node, exp.LT | exp.LTE | exp.GT | exp.GTE):  # text compares right with 0
        return node.right.name != "0" and (_is_count(node.left) or _is_count(node.right))
    return isinstance(node, _PICKING) and any(map(_is_count, node.iter_expressions()))


def _is_count(node: exp.Expr) -> bool:
    """A UNION's sort key has no type, so it is looked up on each side."""
    union = node.find_ancestor(exp.Select, exp.SetOperation)
    if isinstance(union, exp.SetOperation) and node.name in union.named_selects:
        place = union.named_selects.index(node.name)
        sides = [side for side in union.find_all(exp.Select) if not side.parent_select]
        return any(column.is_type(_COUNT) for side in sides for column in side.selects[place : place + 1])
    return node.is_type(_COUNT)


def _only_breaks_ties(key: exp.Ordered) -> bool:
    """Whether the sort keys before this one have settled the order, as length(grid_count) does."""
    earlier = key.parent.expressions[: key.index] if key.parent else []
    names = {column.name for other in earlier for column in other.find_all(exp.Column)}
    is_measured = any(_is_count(length.this) for length in key.root().find_all(exp.Length))
    return bool(earlier) and (is_measured or "approximate_count" in names or len(names) >= 3)

"""The Polars and datacompy peers.

peers.py exact|tolerance memory|files DIR   prints the warm median in milliseconds, and the pair count
peers.py export read|match|write DIR TYPES  the same for a wide export, whose columns have these SQL types
peers.py export once DIR TYPES              reads and matches the two exports once, and prints the pair count
peers.py parquet FILE                       reads the file, and prints the warm median in milliseconds
peers.py table DIFF|EXTRACT|PAGE DIR TYPES  the same for work on exports in memory
peers.py datacompy DIR                      compares the two files once, and prints the pair count
"""
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import polars as pl
from polars import col

SCHEMA = {"invoice": pl.String, "customer": pl.String, "day": pl.Date, "cents": pl.Decimal(18, 2)}
SQL_TYPES = {"VARCHAR": pl.String, "DATE": pl.Date, "TIMESTAMP": pl.Datetime, "BIGINT": pl.Int64, "DECIMAL(18,2)": pl.Decimal(18, 2)}
ROW_BITS = 24
T = TypeVar("T")


def read(file: Path) -> pl.DataFrame:
    """Polars is told the types, and matches on whole cents and day numbers, which is its fastest exact form."""
    frame = pl.read_csv(file, schema=SCHEMA, row_index_name="row")
    return frame.with_columns(col("cents").to_physical().cast(pl.Int64), col("day").to_physical())


def identical_pairs(left: pl.DataFrame, right: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """Joins on one hash of the key, pairs repeated keys copy by copy, and then checks the real keys."""
    digest = col(key[0]).hash(1)
    for seed, name in enumerate(key[1:], 2):
        digest = digest ^ col(name).hash(seed)
    a, b = pl.collect_all([left.lazy().select(a="row", digest=digest), right.lazy().select(b="row", digest=digest)], engine="in-memory")
    joined = a.join(b, on="digest", how="full").select("a", "b")

    def repeats(name: str) -> pl.Expr:
        rows = joined[name].drop_nulls().sort()
        return col(name).is_in(rows.filter(rows == rows.shift()).implode())

    crowded = joined.select((repeats("a") | repeats("b")).fill_null(False)).to_series()
    again = joined.filter(crowded)
    copy = pl.int_range(pl.len()).over("digest")
    copies = a[again["a"].unique().sort()].with_columns(copy=copy).join(
        b[again["b"].unique().sort()].with_columns(copy=copy), on=["digest", "copy"], how="full"
    )
    result = pl.concat([joined.filter(~crowded), copies.select("a", "b")])
    pairs = result.drop_nulls()
    if not left.select(key)[pairs["a"]].equals(right.select(key)[pairs["b"]]):
        raise RuntimeError("Two keys share a hash.")
    return result


def closest_pairs(left: pl.DataFrame, right: pl.DataFrame) -> pl.DataFrame:
    """Finds candidates through cells of the amount's logarithm, and takes mutual bests until none is left."""

    def cell(factor: float) -> pl.Expr:
        return ((col("cents") * factor).log() * 25).floor().cast(pl.Int32)

    probes = pl.concat(
        [left.lazy().with_columns(cell=cell(0.99)), left.lazy().filter(cell(1.0102) > cell(0.99)).with_columns(cell=cell(1.0102))]
    )
    cents, days = (col("cents") - col("cents_right")).abs(), (col("day") - col("day_right")).abs()
    candidates = (
        probes.join(right.lazy().with_columns(cell=cell(1.0)), on=["customer", "cell"])
        .filter(cents * 100 <= col("cents_right"), days <= 3)
        .select(a="row", b="row_right", gap=(cents * 4 + days) * (1 << ROW_BITS))
        .collect(engine="in-memory")
    )

    def best(own: str, other: str) -> pl.LazyFrame:
        packed = candidates.lazy().select(own, packed=col("gap") + col(other))
        return packed.group_by(own).agg((col("packed").min() % (1 << ROW_BITS)).cast(pl.UInt32).alias(other))

    rounds = [candidates.select("a", "b").clear()]
    while candidates.height:
        mutual = best("a", "b").join(best("b", "a"), on=["a", "b"]).collect(engine="in-memory")
        rounds.append(mutual)
        candidates = candidates.join(mutual, on="a", how="anti").join(mutual, on="b", how="anti")
    pairs = pl.concat(rounds)
    alone = [left.select(a="row").join(pairs, on="a", how="anti"), right.select(b="row").join(pairs, on="b", how="anti")]
    return pl.concat([pairs, *alone], how="diagonal")


def reconcile(work: str, left: pl.DataFrame, right: pl.DataFrame) -> pl.DataFrame:
    if work == "exact":
        rows = identical_pairs(left, right, ["invoice", "cents"])
    else:
        rows = identical_pairs(left, right, ["customer", "day", "cents"])
        rest = closest_pairs(left[rows.filter(col("b").is_null())["a"].sort()], right[rows.filter(col("a").is_null())["b"].sort()])
        rows = pl.concat([rows.drop_nulls(), rest])
    matched = col("a").is_not_null() & col("b").is_not_null()
    return rows.with_columns(matched=matched, match_id=pl.when(matched).then("a"))


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """Returns the warm median in milliseconds, and the result."""
    times = []
    for _ in range(9):
        began = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times[2:]), result


def time_polars(work: str, start: str, folder: Path) -> None:
    def read_both() -> tuple[pl.DataFrame, pl.DataFrame]:
        return read(folder / "left.csv"), read(folder / "right.csv")

    in_memory = read_both() if start == "memory" else None
    millis, result = timed(lambda: reconcile(work, *(in_memory or read_both())))
    print(millis, result["matched"].sum())


def time_export(work: str, folder: Path, types: str) -> None:
    names = {0: "invoice", 3: "cents"}
    schema = {names.get(i, f"c{i}"): SQL_TYPES[name] for i, name in enumerate(types.split())}

    def read_one() -> int:
        return pl.read_csv(folder / "left.csv", schema=schema).height

    def match() -> int:
        sides = [pl.read_csv(folder / name, schema=schema, row_index_name="row") for name in ("left.csv", "right.csv")]
        keyed = [side.with_columns(col("cents").to_physical().cast(pl.Int64)) for side in sides]
        return reconcile("exact", *keyed)["matched"].sum()

    def write() -> int:
        frame.write_csv(folder / "written.csv")
        return frame.height

    if work == "once":
        print(match())
        return
    frame = pl.read_csv(folder / "left.csv", schema=schema) if work == "write" else None
    print(*timed({"read": read_one, "match": match, "write": write}[work]))


def time_table(work: str, folder: Path, types: str) -> None:
    schema = {f"c{i}": SQL_TYPES[name] for i, name in enumerate(types.split())}
    a, b = (pl.read_csv(folder / name, schema=schema).rechunk().lazy() for name in ("left.csv", "right.csv"))
    differs = pl.any_horizontal(col(name).ne_missing(col(f"{name}_right")) for name in list(schema)[1:])
    query, figure = {
        "DIFF": (a.join(b, on="c0", how="full").filter(differs), col("c0").filter(col("c0_right").is_not_null()).drop_nulls().n_unique()),
        "EXTRACT": (a.select(col("c4").str.extract(r"FT \d{4}[A-Z]/(\d+)")), col("c4").count()),
        "PAGE": (a.filter(col("c2") >= pl.date(2026, 7, 1)).sort("c3", descending=True).head(50), col("c3").sum()),
    }[work]
    millis, result = min((timed(partial(query.collect, engine=engine)) for engine in ("in-memory", "streaming")), key=lambda run: run[0])
    print(millis, int(result.select(figure).item()))


def time_parquet(file: Path) -> None:
    print(timed(lambda: pl.read_parquet(file))[0])


def run_datacompy(folder: Path) -> None:
    from datacompy.polars import PolarsCompare

    key = ["InvoiceNumber", "GrossAmount"]
    left, right = (pl.read_csv(folder / name, try_parse_dates=True).select(key) for name in ("left.csv", "right.csv"))
    print(len(PolarsCompare(left, right, join_columns=key, cast_column_names_lower=False).intersect_rows))


if __name__ == "__main__":
    if sys.argv[1] == "datacompy":
        run_datacompy(Path(sys.argv[2]))
    elif sys.argv[1] == "parquet":
        time_parquet(Path(sys.argv[2]))
    elif sys.argv[1] == "table":
        time_table(sys.argv[2], Path(sys.argv[3]), sys.argv[4])
    elif sys.argv[1] == "export":
        time_export(sys.argv[2], Path(sys.argv[3]), sys.argv[4])
    else:
        time_polars(sys.argv[1], sys.argv[2], Path(sys.argv[3]))

"""What a job gives back: rows for a DataFrame, and tables for people."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

Row = dict[str, Any]


class Result:
    """Each list has flat dictionaries with the same keys. An estimate `x` has `x_low` and `x_high`,
    the bounds of its 95% interval."""

    def __init__(self, json: dict[str, Any], shown: Mapping[str, Any]) -> None:
        self.json = json
        """All that the command's --json gives."""
        self.folder = Path(shown["folder"]) if shown["folder"] else None
        """With the journal and the report. A match keeps none unless it is given `out`."""
        self.complete: bool = shown["complete"]
        """Whether games were scored, and no upgrade has stopped the run."""
        self._text: str = shown["text"]
        self._tables: list[Row] = shown["tables"]

    @property
    def report(self) -> Path | None:
        """The run's report.html, if it kept a folder."""
        return self.folder and self.folder / "report.html"

    @cached_property
    def standings(self) -> list[Row]:
        """A row for each agent, best first."""
        return _rows(self.json["standings"])

    @cached_property
    def pairings(self) -> list[Row]:
        """A row for each two agents, from the side of the one that was entered first."""
        # Where several characters were played, the last row of a pairing is their total.
        totals = {(row["agent"], row["opponent"]): row for row in self.json["pairings"]}
        return self._best_first(
            {**row, "character": row["character"] or "all"} for row in totals.values()
        )

    @cached_property
    def pairings_by_character(self) -> list[Row]:
        """A row for each pair of agents and each character."""
        return self._best_first(row for row in self.json["pairings"] if row["character"])

    @cached_property
    def rounds(self) -> list[Row]:
        """In the order of their games. `winner` is None for a draw."""
        return _rows({**row, "winner": _winner_of(row)} for row in self.json["rounds"])

    @cached_property
    def faults(self) -> list[Row]:
        """A row for each cause of a forfeited or unscored game."""
        return [
            {"agent": fault["agent"], "cause": cause, "games": games}
            for fault in self.json["faults"]
            for cause, games in fault["causes"].items()
        ]

    @property
    def warnings(self) -> list[str]:
        """Sentences about anything that bears on the results."""
        return list(self.json["warnings"])

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return "".join(map(_table_html, self._tables))

    def _best_first(self, pairings: Iterable[Row]) -> list[Row]:
        places = {row["agent"]: place for place, row in enumerate(self.standings)}
        return _rows(sorted(pairings, key=lambda r: (places[r["agent"]], places[r["opponent"]])))


class LeagueResult(Result):
    @cached_property
    def overall(self) -> list[Row]:
        """The competition's ranking, by points."""
        return _rows(self.json["overall"])

    @cached_property
    def leagues(self) -> list[Row]:
        """A row for each agent in each league."""
        leagues = self.json["leagues"]
        return _rows({"league": each["league"], **row} for each in leagues for row in each["table"])


class Comparison(Result):
    @property
    def outcome(self) -> str:
        """The test's verdict on the first agent, such as "better"."""
        return str(self.json["outcome"])


class Balance(Result):
    @cached_property
    def matchups(self) -> list[Row]:
        """A row for each character against each other."""
        return _rows(self.json["matchups"])


def _winner_of(row: Row) -> str | None:
    lead = row["p1_hp"] - row["p2_hp"]
    return str(row["p1" if lead > 0 else "p2"]) if lead else None


def _rows(nested: Iterable[Row]) -> list[Row]:
    rows = [_flat(row) for row in nested]
    blank = dict.fromkeys(key for row in rows for key in row)
    return [{**blank, **row} for row in rows]


def _flat(nested: Row) -> Row:
    row: Row = {}
    for key, value in nested.items():
        if isinstance(value, dict):
            row |= {key if part == "value" else f"{key}_{part}": value[part] for part in value}
        elif not isinstance(value, list):
            row[key] = value
    return row


def _table_html(table: Row) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    # A notebook would read what lies between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><caption>{escape(table['title'])}</caption>"
        f"<thead>{line('th', table['header'])}</thead>"
        f"<tbody>{''.join(line('td', row) for row in table['rows'])}</tbody></table>"
        f"<p>{escape(table['note'])}</p></div>"
    )

"""What became of every record."""

from dataclasses import dataclass, field
from typing import Any

MAX_SHOWN = 10
READING_COUNTS = ("read", "empty", "malformed", "not_posts", "duplicate", "documents", "reposted")


@dataclass
class Summary:
    """`read` is the sum of the next five counts. Reposts are among the documents."""

    read: int = 0
    empty: int = 0
    malformed: int = 0
    not_posts: int = 0  # such as a stream's notices
    duplicate: int = 0
    documents: int = 0
    reposted: int = 0
    parsed: int = 0  # or taken from a store; the others cannot mention a target
    repeated: int = 0  # of the parsed, those that shared the parse of an identical text
    resumed: int = 0  # of the parsed, those that an earlier run had finished
    with_mention: int | None = None  # None with no target, or if a store was narrowed by words
    relations: int | None = None  # None when there is no search
    parser: str | None = None  # its identity; None when all came as CoNLL-U
    stored: bool = False
    broken: list[str] = field(default_factory=list)  # "file:line: why", for the first malformed
    notes: list[str] = field(default_factory=list)

    @property
    def without_mention(self) -> int | None:
        return None if self.with_mention is None else self.documents - self.with_mention

    def counts(self) -> dict[str, int]:
        names = (*READING_COUNTS, "parsed", "without_mention", "with_mention", "relations")
        return {name: count for name in names if (count := getattr(self, name)) is not None}

    def describe(self) -> dict[str, Any]:
        return {
            "counts": self.counts(),
            "parser": self.parser,
            "broken": self.broken,
            "notes": self.notes,
        }

    @classmethod
    def from_description(cls, described: dict[str, Any]) -> "Summary":
        counts: dict[str, Any] = {
            k: int(v) for k, v in described["counts"].items() if k != "without_mention"
        }
        return cls(
            **counts,
            parser=described["parser"],
            broken=list(described["broken"]),
            notes=list(described["notes"]),
        )

    def __str__(self) -> str:
        not_posts = f"{self.not_posts:,} not posts, " if self.not_posts else ""
        lines = [
            f"Read {count(self.read, 'record')}: {self.empty:,} empty, {self.malformed:,} "
            f"malformed, {not_posts}{self.duplicate:,} duplicate, "
            f"{count(self.documents, 'document')} ({self.reposted:,} reposted).",
            self._parsing(),
        ]
        if self.with_mention is not None:
            lines.append(
                f"Documents with a mention: {self.with_mention:,}; without: "
                f"{self.without_mention:,}. Relations: {self.relations:,}."
            )
        elif self.relations is not None:
            lines.append(f"Relations: {self.relations:,}.")
        lines += [f"Skipped {problem}" for problem in self.broken[:MAX_SHOWN]]
        if self.malformed > MAX_SHOWN:
            lines.append(f"... and {self.malformed - MAX_SHOWN:,} more malformed records.")
        return "\n".join(lines + self.notes)

    def _parsing(self) -> str:
        if self.stored:
            line = f"Took {count(self.parsed, 'document')} as already parsed"
        else:
            line = f"Parsed {count(self.parsed, 'document')}"
        asides = [
            f"{self.repeated:,} repeat a text that was parsed once" if self.repeated else "",
            f"{self.resumed:,} were finished by an earlier run" if self.resumed else "",
        ]
        if any(asides):
            line += f" ({'; '.join(filter(None, asides))})"
        if skipped := self.documents - self.parsed:
            fail = "match" if self.with_mention is None else "mention a target"
            line += f"; skipped {skipped:,} that cannot {fail}"
        return line + "."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str], limit: int = 12) -> str:
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more

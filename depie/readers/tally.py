"""What became of every record."""

from dataclasses import dataclass, field
from typing import Any

MAX_LISTED = 100


@dataclass(slots=True)
class Tally:
    """Each record read is empty, malformed, not a post, a duplicate or a document."""

    empty: int = 0
    malformed: int = 0
    not_posts: int = 0  # a stream's notices, likes and follows; a repeated header
    duplicate: int = 0
    documents: int = 0
    reposted: int = 0  # among the documents
    broken: list[str] = field(default_factory=list)  # "file:line: why", for the first few
    notes: list[str] = field(default_factory=list)
    # The first holder of a shared id was given out under the bare id, before the others were
    # known. This is the id that it would have had in any other place among them.
    renamed: dict[str, str] = field(default_factory=dict)

    @property
    def read(self) -> int:
        return self.empty + self.malformed + self.not_posts + self.duplicate + self.documents

    def skip(self, problem: str) -> None:
        self.malformed += 1
        if len(self.broken) < MAX_LISTED:
            self.broken.append(problem)

    def note(self, sentence: str) -> None:
        if sentence not in self.notes and len(self.notes) < MAX_LISTED:
            self.notes.append(sentence)

    def describe(self) -> dict[str, Any]:
        counts = ("read", "empty", "malformed", "not_posts", "duplicate", "documents", "reposted")
        return {name: getattr(self, name) for name in (*counts, "broken", "notes")}

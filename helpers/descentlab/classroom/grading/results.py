"""What marking one notebook comes to."""

from dataclasses import dataclass, field
from hashlib import sha256

from ...exercises import Result

# A notebook's status is the first of these that applies to it.
STATUSES = [
    "missing",
    "link",
    "too_large",
    "unreadable",
    "unknown",
    "needs_secret",
    "unknown_variant",
    "wrong_variant",
    "unknown_student",
    "memory",
    "timeout",
    "crashed",
    "altered",
    "errors",
    "duplicate",
    "ok",
]
WRITTEN_OUT_OF = 2
SHEET_FORMAT = 1  # it begins each ref, and fixes how a ref is made


@dataclass(frozen=True)
class Problem:
    """`note` is for the student and the teacher. `private` may name another student, and is for the teacher alone."""

    status: str
    note: str
    private: str = ""


@dataclass(frozen=True)
class Written:
    """An answer in words, and the guide that the teacher marks it by."""

    student: str
    student_id: str
    assignment: str
    name: str
    question: str
    answer: str
    guide: str

    @property
    def place(self) -> str:
        """Says whose answer to which question this is, in letters and digits that no spreadsheet will tidy."""
        return f"v{SHEET_FORMAT}w{_digest(f'{self.student_id}/{self.assignment}/{self.name}')}"

    @property
    def ref(self) -> str:
        """The place and the words: a mark belongs to what the teacher read."""
        return f"{self.place}x{_digest(' '.join(self.answer.split()))}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:10]


@dataclass(frozen=True)
class Marked:
    """`work` is the lesson or assignment that the notebook was taken for. With no `verdicts`, it was not marked."""

    student: str
    notebook: str
    work: str = ""
    student_id: str = ""
    verdicts: dict[str, Result] = field(default_factory=dict)
    written: list[Written] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def who(self) -> str:
        """The same for two folders of one student, if the roster shows that they are."""
        return self.student_id or self.student

    @property
    def score(self) -> int:
        return sum(verdict.status == "passed" for verdict in self.verdicts.values())

    @property
    def status(self) -> str:
        return min((problem.status for problem in self.problems), key=STATUSES.index, default="ok")

    @property
    def notes(self) -> str:
        """For the teacher."""
        return " ".join(f"{problem.note} {problem.private}".strip() for problem in self.problems)

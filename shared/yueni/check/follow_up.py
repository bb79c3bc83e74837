"""Reads claims again against single documents: those that they cite, and those that may differ."""

from collections import defaultdict
from collections.abc import Sequence

from yueni.check.citations import CitingAnswer
from yueni.check.claims import label_of
from yueni.check.references import Reference
from yueni.check.results import Citation
from yueni.check.rivals import Rivals
from yueni.contracts.readings import Excerpt, Finding, Findings, Inquiry
from yueni.labels import CONTRADICTION, ENTAILMENT

# The places of the documents that are read together.
Group = tuple[int, ...]


class FollowUp:
    """For one answer. Its statements are known by their places in the first inquiry."""

    def __init__(
        self, answer: CitingAnswer, first: Inquiry, findings: Findings, threshold: float | None
    ) -> None:
        self._answer, self._first, self._threshold = answer, first, threshold
        self._claims = {n: each for n, each in enumerate(findings.each) if each.is_claim}
        self._all = tuple(n for n, text in enumerate(first.documents) if text.strip())
        self._found = {self._all: self._claims}
        self._wanted: dict[Group, set[int]] = defaultdict(set)
        self._rivals: dict[int, list[Group]] = {}
        rivals = Rivals(first.documents)
        for place, finding in self._claims.items():
            groups = [self._group(each) for each in answer.references.get(place, ())]
            if len(self._all) > 1 and self._label(finding) == ENTAILMENT:
                # Where the evidence is from several documents, the rival may be among them.
                quoted = {excerpt.document for excerpt in finding.evidence}
                besides = quoted if len(quoted) == 1 else set()
                self._rivals[place] = [(n,) for n in rivals.of(finding.in_context, besides)]
            for group in groups + self._rivals.get(place, []):
                if group and group != self._all:
                    self._wanted[group].add(place)
        self.inquiries = [self._inquiry(group) for group in self._wanted]

    def take(self, findings: Sequence[Findings]) -> None:
        """Those of `inquiries`, in order."""
        for (group, wanted), found in zip(self._wanted.items(), findings, strict=True):
            by_place = dict(zip(self._in_context(wanted), found.each, strict=True))
            self._found[group] = {place: by_place[place] for place in wanted}

    def citations(self, place: int) -> list[Citation]:
        return [
            Citation(
                document=each.name,
                exists=bool(each.documents),
                supports=self._says(self._group(each), place) == ENTAILMENT,
            )
            for each in self._answer.references.get(place, ())
        ]

    def contradicting(self, place: int) -> list[Excerpt]:
        """What denies a supported claim, unless no evidence for it would be left."""
        if place not in self._rivals:
            return []
        against = [
            excerpt.model_copy(update={"document": group[excerpt.document]})
            for group in self._rivals[place]
            if self._says(group, place) == CONTRADICTION
            for excerpt in self._found[group][place].evidence
        ]
        quoted = {excerpt.document for excerpt in self._claims[place].evidence}
        is_left = quoted - {excerpt.document for excerpt in against}
        return against if is_left else []

    def _group(self, reference: Reference) -> Group:
        return tuple(n for n in reference.documents if self._first.documents[n].strip())

    def _says(self, group: Group, place: int) -> str | None:
        finding = self._found.get(group, {}).get(place)
        return self._label(finding) if finding and group else None

    def _label(self, finding: Finding) -> str:
        return label_of(finding.probabilities, self._threshold)

    def _in_context(self, places: set[int]) -> list[int]:
        """With the statement before each, which a pronoun may mean, and all that they are under."""
        needed: set[int] = set()
        for start in places | {max(0, place - 1) for place in places}:
            place: int | None = start
            while place is not None:
                needed.add(place)
                place = self._first.statements[place].parent
        return sorted(needed)

    def _inquiry(self, group: Group) -> Inquiry:
        places = self._in_context(self._wanted[group])
        anew: dict[int | None, int] = {place: number for number, place in enumerate(places)}
        statements = [self._first.statements[place] for place in places]
        own = {
            "documents": [self._first.documents[number] for number in group],
            "statements": [each._replace(parent=anew.get(each.parent)) for each in statements],
        }
        return self._first.model_copy(update=own)

"""Whether a system that says 90% is right 90% of the time."""

from pydantic import Field

from yueni.schema import Model

BINS = 10


class CalibrationBin(Model):
    lower: float
    upper: float
    pairs: int
    confidence: float = Field(description="The mean confidence of these pairs")
    accuracy: float


class CalibrationScores(Model):
    ece: float = Field(description="The mean gap between confidence and accuracy, over pairs")
    bins: list[CalibrationBin] = Field(description="Tenths of confidence; empty ones are left out")


class CalibrationTally:
    def __init__(self) -> None:
        self._pairs = [0] * BINS
        self._correct = [0] * BINS
        self._confidence = [0.0] * BINS

    def add(self, confidence: float, is_correct: bool) -> None:
        index = min(int(confidence * BINS), BINS - 1)
        self._pairs[index] += 1
        self._correct[index] += is_correct
        self._confidence[index] += confidence

    def result(self) -> CalibrationScores | None:
        bins = [
            CalibrationBin(
                lower=index / BINS,
                upper=(index + 1) / BINS,
                pairs=pairs,
                confidence=self._confidence[index] / pairs,
                accuracy=self._correct[index] / pairs,
            )
            for index, pairs in enumerate(self._pairs)
            if pairs
        ]
        gaps = sum(each.pairs * abs(each.accuracy - each.confidence) for each in bins)
        return CalibrationScores(ece=gaps / sum(self._pairs), bins=bins) if bins else None

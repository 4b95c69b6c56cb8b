"""What a reassessment's records come to: what went well, what did harm, and the lesson."""

from collections.abc import Sequence
from dataclasses import dataclass

from becausal.reasoning.engagements.wording import movement, points
from becausal.schema.engagements import Conclusion, Engagement, Hypothesis
from becausal.schema.predictions import AccuracyRating, AccuracyRecord
from becausal.schema.wording import joined, sentence


@dataclass(frozen=True)
class Findings:
    engagement: Engagement
    hypothesis: Hypothesis
    records: Sequence[AccuracyRecord]

    def benefit(self, record: AccuracyRecord) -> int:
        """1 if the outcome is known to have improved, −1 if to have worsened, and else 0."""
        if record.observed is None or (
            record.moved and record.prediction.points is not None and record.points == 0
        ):
            return _sign(record.points or 0)
        sense = self.engagement.outcome(record.prediction.outcome).sense
        return _sign((record.change or 0) * sense) if record.moved else 0

    @property
    def aims(self) -> list[AccuracyRecord]:
        """The outcomes that it was meant to improve."""
        return [each for each in self.records if each.prediction.targeted and self._is_hoped(each)]

    @property
    def gains(self) -> list[AccuracyRecord]:
        return [each for each in self.records if self.benefit(each) > 0]

    @property
    def harms(self) -> list[AccuracyRecord]:
        """The worst first. A loss that its author foresaw, and that was no worse, is not a harm."""
        found = (e for e in self.records if self.benefit(e) < 0 and not self._was_accepted(e))
        return sorted(found, key=lambda each: -self.engagement.outcome(each.prediction.outcome).opportunity)

    @property
    def shortfalls(self) -> list[AccuracyRecord]:
        return [
            each
            for each in self.aims
            if each.rating in (AccuracyRating.PARTIAL, AccuracyRating.MISS) and _fell_short(each)
        ]

    @property
    def conclusion(self) -> Conclusion:
        settled = [each for each in self.aims if each.rating]
        if not settled and not self.harms:
            return Conclusion.TOO_LITTLE_DATA
        if not self.harms and not self.shortfalls:
            return Conclusion.VALIDATED
        helped = any(self.benefit(each) > 0 for each in self.aims)
        return Conclusion.PARTLY_VALIDATED if helped else Conclusion.NOT_VALIDATED

    def told(self, records: Sequence[AccuracyRecord]) -> str:
        return "; ".join(movement(each, self.engagement.outcome(each.prediction.outcome)) for each in records)

    @property
    def summary(self) -> str:
        ratings = [each.rating for each in self.records if each.rating]
        if self.conclusion is Conclusion.TOO_LITTLE_DATA:
            names = joined(each.prediction.outcome for each in self.aims or self.records)
            return f"There is too little data to say what “{self.hypothesis.title}” did to {names}."
        counts = joined(f"{ratings.count(rating)} {rating}" for rating in AccuracyRating if rating in ratings)
        unsettled = joined(each.prediction.outcome for each in self.aims if not each.rating)
        parts = (
            counts and f"Predictions: {counts}",
            self.told(self.gains),
            self.harms and f"{'But ' if self.gains else ''}{self.told(self.harms)}",
            unsettled and f"Not yet settled: {unsettled}",
        )
        return " ".join(sentence(str(part)) for part in parts if part)

    @property
    def lesson(self) -> str | None:
        if self.conclusion is Conclusion.TOO_LITTLE_DATA:
            return None
        like = f"a change like “{self.hypothesis.title}”"
        side = joined(each.prediction.outcome for each in self.harms if each not in self.shortfalls)
        short = joined(
            f"{each.prediction.outcome} ({points(each.points or 0)} here)" for each in self.shortfalls
        )
        lessons = (
            side and f"Before {like}, predict its effect on {side}, and plan a safeguard.",
            short and f"Expect less from {like} for {short}.",
        )
        held = joined(each.prediction.outcome for each in self.aims if each.rating)
        return " ".join(filter(None, lessons)) or sentence(f"{like} can deliver what is predicted for {held}")

    def _is_hoped(self, record: AccuracyRecord) -> bool:
        prediction = record.prediction
        if prediction.points is not None:
            return prediction.points > 0
        return prediction.direction is self.engagement.outcome(prediction.outcome).direction

    def _was_accepted(self, record: AccuracyRecord) -> bool:
        prediction = record.prediction
        if not prediction.targeted or self._is_hoped(record) or prediction.points == 0:
            return False
        return prediction.points is None or (record.points or 0) >= prediction.points - 1


def _fell_short(record: AccuracyRecord) -> bool:
    return record.rating is AccuracyRating.MISS or (record.points or 0) < (record.prediction.points or 0)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)

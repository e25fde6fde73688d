"""A metric for deepeval that needs no paid model: `evaluate(test_cases, [Faithfulness(0.9)])`."""

import asyncio
from typing import Any

import sequitur
from deepeval.metrics import BaseMetric
from deepeval.test_case import LLMTestCase


class Faithfulness(BaseMetric):  # type: ignore[misc]
    def __init__(self, threshold: float = 1.0) -> None:
        self.threshold = threshold

    def measure(self, test_case: LLMTestCase, *_: Any, **__: Any) -> float:
        [answer] = sequitur.check_log([test_case]).answers
        # An answer that claims nothing has nothing to be faithful in, and does not pass.
        self.score = answer.faithfulness or 0.0
        self.reason = answer.marked
        self.success = self.score >= self.threshold
        return self.score

    async def a_measure(self, test_case: LLMTestCase, *_: Any, **__: Any) -> float:
        return await asyncio.to_thread(self.measure, test_case)

    def is_successful(self) -> bool:
        return self.success

    @property
    def __name__(self) -> str:
        return "Faithfulness (Sequitur)"

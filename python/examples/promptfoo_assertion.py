"""An assertion for promptfoo that needs no paid model. promptfooconfig.yaml shows its use."""

from typing import Any

import sequitur


def get_assert(output: str, context: dict[str, Any]) -> dict[str, Any]:
    variables = context["vars"]
    row = {"question": variables.get("query"), "answer": output, "contexts": variables.get("context")}
    [answer] = sequitur.check_log([row]).answers
    # An answer that claims nothing has nothing to be faithful in, and does not pass.
    score = answer.faithfulness or 0.0
    return {"pass": score >= (context.get("config") or {}).get("least", 1.0), "score": score, "reason": answer.marked}

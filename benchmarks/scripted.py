"""Exports as Label Studio would write them, with answers from a script."""

import json
from collections.abc import Iterable
from pathlib import Path

from linkeddocred.review import controls


def annotation(task: dict, user: int, choice: str, typed: str = "") -> dict:
    result = [{"from_name": controls.DECISION, "type": "choices", "value": {"choices": [choice]}}]
    if typed:
        result.append({"from_name": controls.PAGE, "type": "textarea", "value": {"text": [typed]}})
    return {
        "unique_id": f"{task['data']['key']}-{user}",
        "completed_by": user,
        "result": [*(it for each in task.get("predictions", ()) for it in each["result"]), *result],
        "was_cancelled": False,
        "created_at": "2027-01-01T12:00:00Z",
        "updated_at": "2027-01-01T12:00:00Z",
        "lead_time": 5.0,
    }


def write_export(path: Path, answered: Iterable[tuple[dict, list[dict]]]) -> Path:
    tasks = [{"data": task["data"], "project": 1, "annotations": own} for task, own in answered]
    path.write_text(json.dumps(tasks), "utf-8")
    return path

"""Renders a report's data as one JSON object."""

import datetime
import json
from collections.abc import Mapping
from typing import Any

from normlang.report.messages import SOURCE_LANGUAGE, Text, Translator

SCHEMA_VERSION = 1


def render_json(data: Mapping[str, Any], language: str = SOURCE_LANGUAGE) -> str:
    """Serialize `data`. Each message in it becomes a string in `language`, and dates are ISO."""
    translator = Translator(language)

    def serialize_text(text: Text) -> str:
        return text.isoformat() if isinstance(text, datetime.date) else translator.translate(text)

    data = {"schema": SCHEMA_VERSION, **data}
    return json.dumps(data, ensure_ascii=False, default=serialize_text)

"""Channels, and the marker of a region that a reference excludes from scoring."""

from normlang.model import Region, Segment

IGNORE = "IGNORE_TIME_SEGMENT_IN_SCORING"


def get_channel(item: Segment | Region) -> str | None:
    """Return the channel in one spelling, so that A, a and 1 are equal."""
    name = (item.fields or {}).get("channel") if isinstance(item, Segment) else item.channel
    return name and {"a": "1", "b": "2"}.get(name.lower(), name.lower())

"""ELAN's annotation format (EAF)."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from normlang.model import Transcript
from normlang.readers.formats.text.containers import XmlError, iterate_elements
from normlang.readers.formats.text.tiers import Annotation, Tier, merge_tiers
from normlang.readers.source import Source
from normlang.readers.values import InvalidValueError, check_interval, parse_seconds

_TAGS = {"TIME_SLOT", "ALIGNABLE_ANNOTATION", "REF_ANNOTATION"}
_MAX_REFERENCE_DEPTH = 50
_REMEDY = "open it in ELAN and save it again"


@dataclass
class _Document:
    slot_times: dict[str, float | None] = field(default_factory=dict)
    annotations: dict[str, Element] = field(default_factory=dict)
    tiers: list[tuple[Element, list[Element]]] = field(default_factory=list)


def read_eaf(source: Source) -> Transcript:
    try:
        document = _parse_document(source)
        slot_times = _interpolate_slots(document.slot_times)
        tiers = [
            Tier(
                tier.attrib["TIER_ID"],
                [_make_annotation(element, document, slot_times) for element in elements],
                tier.get("PARTICIPANT", ""),
                tier.get("PARENT_REF"),
            )
            for tier, elements in document.tiers
        ]
    except InvalidValueError as error:
        raise source.error(str(error)) from None
    except XmlError as error:
        raise source.error(f"is not a readable ELAN file: {error}; {_REMEDY}") from None
    except LookupError:
        message = f"an annotation lacks its tier, its time slot or its parent; {_REMEDY}"
        raise source.error(message) from None
    return merge_tiers(source, tiers)


def _parse_document(source: Source) -> _Document:
    document = _Document()
    chunks = (f"{block}\n" for block in source.packed.blocks)
    elements = iterate_elements(chunks, _TAGS, {"ANNOTATION_DOCUMENT", "TIER"})
    root = next(elements, None)
    if root is None or root.tag != "ANNOTATION_DOCUMENT":
        raise XmlError("it has no ANNOTATION_DOCUMENT element")
    for element in elements:
        if element.tag == "TIME_SLOT":
            milliseconds = element.get("TIME_VALUE")
            time = None if milliseconds is None else parse_seconds(milliseconds) / 1000
            document.slot_times[element.attrib["TIME_SLOT_ID"]] = time
        elif element.tag == "TIER":
            document.tiers.append((element, []))
        else:
            document.annotations[element.get("ANNOTATION_ID", "")] = element
            document.tiers[-1][1].append(element)
    return document


def _interpolate_slots(slot_times: dict[str, float | None]) -> dict[str, float]:
    """Give each unaligned slot a time between its neighbours, as ELAN displays it."""
    times = {}
    unaligned: list[str] = []
    previous_time = 0.0
    for slot_id, time in slot_times.items():
        if time is None:
            unaligned.append(slot_id)
            continue
        step = max(time - previous_time, 0) / (len(unaligned) + 1)
        for position, unaligned_id in enumerate(unaligned, 1):
            times[unaligned_id] = previous_time + position * step
        unaligned.clear()
        times[slot_id] = previous_time = time
    return times | dict.fromkeys(unaligned, previous_time)


def _make_annotation(
    element: Element, document: _Document, slot_times: dict[str, float]
) -> Annotation:
    """Return an annotation with its own times or, for a reference annotation, its ancestor's."""
    aligned = element
    for _ in range(_MAX_REFERENCE_DEPTH):
        if aligned.tag == "ALIGNABLE_ANNOTATION":
            break
        aligned = document.annotations[aligned.attrib["ANNOTATION_REF"]]
    start, end = (slot_times[aligned.attrib[f"TIME_SLOT_REF{number}"]] for number in (1, 2))
    return Annotation(*check_interval(start, end), element.findtext("ANNOTATION_VALUE", ""))

"""Lists with filters by tag and by system. They use radio buttons and CSS, and no script."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from string.templatelib import Template
from typing import NamedTuple

from normlang.report.html.markup import RenderContext
from normlang.report.messages import Message, Text

ALL = "all"
"""The value of both filters that matches every item."""


class FilterItem(NamedTuple):
    content: Template
    tags_by_system: Mapping[str, Collection[str]]


def get_system_class(system: str, systems: Sequence[str]) -> str:
    """Return the CSS class of an element that is hidden while another system is selected."""
    return f"s{systems.index(system)}"


def render_filtered_list(
    items: Sequence[FilterItem],
    filters: Mapping[str, Text],
    systems: Sequence[str],
    list_class: str,
    context: RenderContext,
) -> Template:
    """Return `items` below their filters. The first tag in `filters` with a match is selected."""
    tag_classes = {tag: f"t{index}" for index, tag in enumerate(filters)}
    system_classes = {system: get_system_class(system, systems) for system in systems}
    item_counts = Counter[str]()
    used_pairs = set()
    elements = []
    for item in items:
        # The pairs of a tag's class and a system's class for which the item is visible.
        pairs = set()
        for system, tags in item.tags_by_system.items():
            for tag in (*tags, ALL):
                pairs.add((tag_classes[tag], system_classes[system]))
                pairs.add((tag_classes[tag], ALL))
        used_pairs |= pairs
        item_counts.update({tag_class for tag_class, _ in pairs})
        classes = " ".join(sorted(f"{tag}-{system}" for tag, system in pairs))
        elements.append(t'<li class="{classes}">{item.content}</li>\n')
    for tag_class, system_class in used_pairs:
        context.style_rules.update(_build_style_rules(tag_class, system_class))
    tag_options = {
        tag_class: t"{filters[tag]} <span>{item_counts[tag_class]}</span>"
        for tag, tag_class in tag_classes.items()
        if item_counts[tag_class]
    }
    fieldsets = [_render_options("tag", Message("page.filter.tag"), tag_options)]
    if len(systems) > 1:
        system_options = {ALL: t"{Message('page.filter.all_systems')}"}
        system_options |= {value: t"{system}" for system, value in system_classes.items()}
        fieldsets.append(_render_options("system", Message("common.system"), system_options))
    return t'<form>{fieldsets}</form><ol class="filtered {list_class}">\n{elements}</ol>'


def _render_options(name: str, legend: Text, options: Mapping[str, Template]) -> Template:
    labels = []
    for index, (value, label) in enumerate(options.items()):
        checked = " checked" if index == 0 else ""
        radio = t'<input type="radio" name="{name}" value="{value}"{checked}>'
        labels.append(t"<label>{radio} {label}</label>")
    return t"<fieldset><legend>{legend}</legend>{labels}</fieldset>"


def _build_style_rules(tag_class: str, system_class: str) -> list[str]:
    """Return the rules that apply while the two filters have these values."""
    tag_selected = f":has([value={tag_class}]:checked)"
    show_items = f"+ol>.{tag_class}-{system_class}{{display:var(--item-display)}}"
    if system_class == ALL:
        return [f"form{tag_selected}:not(:has([value^=s]:checked)){show_items}"]
    system_selected = f":has([value={system_class}]:checked)"
    hide_lines = f"+ol>li:not(:has(:target)) .hypothesis:not(.{system_class}){{display:none}}"
    return [
        f"form{tag_selected}{system_selected}{show_items}",
        f"form{system_selected}{hide_lines}",
    ]

"""Serializes template strings as HTML.

Only the literal parts of a template are markup. Every interpolated value is translated and
escaped, so no transcript or file name can inject an element.
"""

import html
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from string.templatelib import Template

from normlang.report.display import replace_control_characters
from normlang.report.document import Link, TextPosition
from normlang.report.messages import Text, Translator


@dataclass(frozen=True)
class RenderContext:
    content_language: str
    """The language code of the transcripts."""
    heading_level: int = 1
    style_rules: set[str] = field(default_factory=set)
    """Renderers add the CSS rules that depend on the content."""

    def enter_section(self) -> RenderContext:
        return replace(self, heading_level=self.heading_level + 1)


def serialize_template(template: Template, translator: Translator) -> str:
    """Return `template` as HTML.

    An interpolated value is a `Text`, a template or a list of these. A number with a format spec
    is not localized, which attributes need.

    >>> items = [t"<i data-x='{1.5:g}'>{1.5}</i>", "<b>"]
    >>> serialize_template(t"<p>{items}</p>", Translator("vi"))
    "<p><i data-x='1.5'>1,5</i>&lt;b&gt;</p>"
    """
    fragments: list[str] = []
    _append_fragments(template, translator, fragments)
    return "".join(fragments)


def _append_fragments(template: Template, translator: Translator, fragments: list[str]) -> None:
    # Nested generators would pass each fragment up through every level of the page.
    for part in template:
        if isinstance(part, str):
            fragments.append(part)
        elif part.format_spec:
            fragments.append(html.escape(format(part.value, part.format_spec)))
        else:
            for value in part.value if isinstance(part.value, list) else [part.value]:
                if isinstance(value, Template):
                    _append_fragments(value, translator, fragments)
                else:
                    text = value if isinstance(value, str) else translator.translate(value)
                    fragments.append(html.escape(replace_control_characters(text)))


def join_templates(templates: Iterable[Template]) -> Template:
    return t"{list(templates)}"


def get_element_id(position: TextPosition) -> str:
    return f"row-{position.row}-{position.offset}"


def render_link(text: Text, link: Link) -> Template:
    """Return `text`, as a link unless `link` is None."""
    if link is None:
        return t"{text}"
    element_id = link if isinstance(link, str) else get_element_id(link)
    return t'<a href="#{element_id}">{text}</a>'


def render_heading(text: Text, context: RenderContext) -> Template:
    """Return a heading one level below the enclosing section, or nothing if `text` is empty."""
    level = min(context.heading_level + 1, 6)
    return t"<h{level:d}>{text}</h{level:d}>" if text else t""

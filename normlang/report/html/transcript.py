"""Renders the transcript: each reference passage above the hypotheses of all systems."""

from collections.abc import Sequence
from string.templatelib import Template

from normlang.report.formatting import format_percent
from normlang.report.html.blocks import render_block
from normlang.report.html.filters import FilterItem, get_system_class, render_filtered_list
from normlang.report.html.markup import RenderContext, get_element_id
from normlang.report.messages import Message
from normlang.report.page_blocks import Passage, TranscriptLine, TranscriptSpan, TranscriptView


@render_block.register
def _render_transcript(view: TranscriptView, context: RenderContext) -> Template:
    legend = [t"<li>{_render_span(span)} {label}</li>" for label, span in view.legend]
    items = [
        FilterItem(
            _render_passage(passage, view.systems, context.content_language),
            {system: line.tags for line in passage.lines for system in line.systems},
        )
        for passage in view.passages
    ]
    passages = render_filtered_list(items, view.filters, view.systems, "passages", context)
    return t'<ul class="legend">{legend}</ul>{passages}'


def _render_passage(passage: Passage, systems: Sequence[str], language: str) -> Template:
    anchors = [t'<a id="{get_element_id(position)}"></a>' for position in passage.link_targets]
    lines = [_render_line(line, systems, language) for line in passage.lines]
    return (
        t'{anchors}<p class="location">{passage.location}</p><dl><div class="reference">'
        t'<dt>{Message("critical.reference")}</dt><dd lang="{language}">{passage.reference}</dd>'
        t"</div>{lines}</dl>"
    )


def _render_line(line: TranscriptLine, systems: Sequence[str], language: str) -> Template:
    classes = " ".join(get_system_class(system, systems) for system in line.systems)
    status = "" if "error" in line.tags else " correct"
    spans = [_render_span(span) if span.tags else span.hyp for span in line.spans]
    remarks = [t" <em>{remark}</em>" for remark in line.remarks]
    return (
        t'\n<div class="hypothesis {classes}{status}"><dt>{", ".join(line.systems)}</dt>'
        t'<dd lang="{language}">{spans}{remarks}</dd></div>'
    )


def _render_span(span: TranscriptSpan) -> Template:
    ref, hyp = span.ref.strip(), span.hyp.strip()
    if "error" in span.tags:
        parts = [t"<del>{ref}</del>"] if ref else []
        parts += [t"<ins>{hyp}</ins>"] if hyp else []
    else:
        parts = [t"{hyp}"]
    if span.low_confidence is not None:
        parts.append(t"<sup>{format_percent(span.low_confidence, 0)}</sup>")
    if span.critical_label:
        parts.append(t"<em>{span.critical_label}</em>")
    trailing_space = " " if (span.hyp or span.ref)[-1:].isspace() else ""
    return t'<span class="{" ".join(sorted(span.tags))}">{parts}</span>{trailing_space}'

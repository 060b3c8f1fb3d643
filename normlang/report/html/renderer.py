"""Renders a `Document` as one HTML file that loads nothing and runs no script."""

import base64
import hashlib
from pathlib import Path
from string.templatelib import Template

from normlang.report.document import Document
from normlang.report.html import charts, transcript  # noqa: F401 (they register block renderers)
from normlang.report.html.blocks import render_blocks
from normlang.report.html.markup import RenderContext, serialize_template
from normlang.report.messages import SOURCE_LANGUAGE, Message, Translator
from normlang.version import VERSION

_STYLE_SHEETS = ("page.css", "summary.css", "charts.css", "transcript.css")


def render_html(document: Document, language: str = SOURCE_LANGUAGE) -> str:
    """Return `document` as a page in `language`."""
    context = RenderContext(document.content_language)
    content = render_blocks(document.sections, context)
    style = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in _STYLE_SHEETS)
    style += "\n".join(sorted(context.style_rules))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    page = t"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{Template(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="normlang {VERSION}">
<title>{document.title}</title>
<style>{Template(style)}</style>
</head>
<body>
{_render_header(document, language)}
{_render_navigation(document)}
<main>
{content}</main>
</body>
</html>
"""
    return serialize_template(page, Translator(language))


def _render_header(document: Document, language: str) -> Template:
    subtitle = t" · {document.subtitle}" if document.subtitle else t""
    notice = t""
    if language != SOURCE_LANGUAGE:
        notice = t"<small>{Message('common.translated')}</small>"
    return t"<header><p><b>{document.title}</b>{subtitle}</p>{notice}</header>"


def _render_navigation(document: Document) -> Template:
    links = [
        t'<a href="#{section.id}">{section.title}</a>'
        for section in document.sections
        if section.id and section.title and section.blocks
    ]
    if not links:
        return t""
    top_link = t'<a href="#top">{Message("page.summary")}</a>'
    return t'<nav aria-label="{Message("page.navigation")}">{top_link}{links}</nav>'

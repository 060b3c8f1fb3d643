"""normlang terms, policy and languages: the commands that print a list."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

import click

from normlang.cli import options
from normlang.readers import read
from normlang.report.document import Column, Document, Section, Table
from normlang.report.excerpts import extract_excerpt
from normlang.report.messages import Text, find_label
from normlang.report.terminal_renderer import render_terminal
from normlang.text.language import (
    Language,
    Tokenizer,
    find_language,
    list_languages,
    list_specific_languages,
)
from normlang.text.normalizer import list_plugin_labels
from normlang.text.phrases import build_searcher
from normlang.text.policy import load_policy

_EXAMPLE_CONTEXT_LENGTH = 24


@click.command("terms")
@click.argument("ref")
@click.option("--lang", metavar="CODE", help="The language of REF. [default: detected]")
@options.reference_input
def print_terms(ref: str, lang: str | None, **read_arguments: Any) -> None:
    """Draft a term list from the reference REF, for a person to edit."""
    transcript = read(ref, options.build_read_options(read_arguments))
    language = find_language(lang) if lang else _detect_language(transcript.texts)
    counts = Counter(language.draft_terms(transcript.texts))
    examples = _find_examples(counts, transcript.texts, language.segmenter)
    click.echo("# A draft. Delete what does not matter, and add what is missing.")
    click.echo("# One term per line; aliases follow it: Philippines = Phi-líp-pin")
    click.echo("# The comment after each term gives its count and an example.")
    rows = [[term, f"# {count}×", examples.get(term, "")] for term, count in counts.most_common()]
    _print_tables(rows)
    options.print_notes(transcript.notes)
    if not counts:
        options.print_notes(["no likely names; lower-case text shows none"])


def _detect_language(texts: Sequence[str]) -> Language:
    """Return the one built-in language with its own grammar that `texts` can be written in."""
    sample = " ".join(texts[:200])[:5000]
    candidates = [
        find_language(entry.code)
        for entry, plugin_label in list_specific_languages()
        if not plugin_label
    ]
    matches = [language for language in candidates if language.is_written_in(sample)]
    if len(matches) != 1:
        raise click.UsageError("the language of the reference is not clear; pass --lang")
    return matches[0]


def _find_examples(
    terms: Collection[str], texts: Sequence[str], segmenter: Tokenizer | None
) -> dict[str, str]:
    """Return an excerpt around the first occurrence of each term in `texts`."""
    search = build_searcher(terms)
    examples: dict[str, str] = {}
    for raw_text in texts:
        text = " ".join(unicodedata.normalize("NFC", raw_text).split())
        for last_index, term in search(text):
            start, end = last_index + 1 - len(term), last_index + 1
            if term not in examples and not _is_inside_cased_word(text, start, end):
                excerpt = extract_excerpt(text, (start, end), _EXAMPLE_CONTEXT_LENGTH, segmenter)
                examples[term] = excerpt.before + excerpt.marked + excerpt.after
        if len(examples) == len(terms):
            break
    return examples


def _is_inside_cased_word(text: str, start: int, end: int) -> bool:
    neighbors = text[start - 1 : start] + text[end : end + 1]
    return neighbors.lower() != neighbors.upper()


@click.command("policy")
@click.argument("name", required=False, metavar="[NAME|FILE]")
@options.policy
@click.option("--lang", hidden=True)
def print_policy(name: str | None, policy: str, lang: str | None) -> None:
    """Print a policy as a commented TOML file, to keep and pass back with --policy."""
    click.echo(load_policy(name or policy).to_toml(), nl=False)


@click.command("languages")
def print_languages() -> None:
    """List the languages, their plugins, and what each does not measure."""
    rows, listed_ids = [], set[str]()
    for entry, _ in list_languages():
        if entry.list_unmeasured:
            unmeasured = entry.list_unmeasured()
        else:
            unmeasured = find_language(entry.code).unmeasured
        listed_ids.update(unmeasured)
        notes = {"plugins": list_plugin_labels(entry.code), "not measured": unmeasured}
        details = [f"{label}: {', '.join(items)}" for label, items in notes.items() if items]
        rows.append([entry.code, entry.name, "; ".join(details)])
    _print_tables(rows, [[key, find_label("eval.feature", key)] for key in sorted(listed_ids)])


def _print_tables(*tables: Sequence[Sequence[Text]]) -> None:
    """Print each list of rows in left-aligned columns, without a header."""
    sections = [
        Section([Table([Column("", is_numeric=False)] * len(rows[0]), rows)])
        for rows in tables
        if rows
    ]
    click.echo(render_terminal(Document(sections)))

"""Streaming access to XML documents and zip archives, within fixed limits."""

import posixpath
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from normlang.errors import InputError
from normlang.readers.decoding import MAX_BYTES, TOO_LARGE, make_read_error
from normlang.readers.source import Source

MAX_XML_DEPTH = 256
MAX_ELEMENT_NODES = 200_000
"""The elements inside one row, paragraph or annotation, which are in memory together."""
MAX_ELEMENT_BYTES = 1 << 25
MAX_ARCHIVE_MEMBERS = 10_000
_CHUNK_BYTES = 1 << 16


class XmlError(ValueError):
    """XML that is malformed or exceeds a limit. The caller adds the path and the remedy."""


class _ElementCollector:
    """Builds the outermost elements that have one of `tags`, and discards everything else."""

    def __init__(self, tags: Collection[str], start_tags: Collection[str]) -> None:
        self.elements: list[Element] = []
        self.has_flushed = False
        """Set by any event after which no element is under construction."""
        self._tags, self._start_tags = tags, start_tags
        self._builder: TreeBuilder | None = None
        self._depth = self._root_depth = self._node_count = 0

    def start_element(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_XML_DEPTH:
            raise XmlError(f"its XML is nested more than {MAX_XML_DEPTH} levels deep")
        tag = _strip_prefix(name)
        if self._builder is None and tag in self._tags:
            self._builder, self._root_depth, self._node_count = TreeBuilder(), self._depth, 0
        if self._builder is not None:
            self._node_count += 1
            if self._node_count > MAX_ELEMENT_NODES:
                raise XmlError(f"one XML element holds more than {MAX_ELEMENT_NODES:,} others")
            self._builder.start(tag, _strip_prefixes(attributes))
        elif tag in self._start_tags:
            self.elements.append(Element(tag, _strip_prefixes(attributes)))

    def end_element(self, name: str) -> None:
        if self._builder is not None:
            element = self._builder.end(_strip_prefix(name))
            if self._depth == self._root_depth:
                self.elements.append(element)
                self._builder = None
        self._depth -= 1
        self.has_flushed |= self._builder is None

    def add_text(self, text: str) -> None:
        if self._builder is not None:
            self._builder.data(text)
        else:
            self.has_flushed = True


def _strip_prefix(name: str) -> str:
    return name.rpartition(":")[2]


def _strip_prefixes(attributes: dict[str, str]) -> dict[str, str]:
    return {_strip_prefix(name): value for name, value in attributes.items()}


def _reject_doctype(*_: object) -> None:
    raise XmlError("its XML has a DOCTYPE, whose entities are not expanded")


def iterate_elements(
    chunks: Iterable[bytes | str], tags: Collection[str], start_tags: Collection[str] = ()
) -> Iterator[Element]:
    """Yield the elements named in `tags`, and those in `start_tags` without their children.

    Names lose their namespace prefix, so Strict and Transitional Open XML read alike.

    >>> [element.text for element in iterate_elements(["<a><w:t>xin</w:t><b/></a>"], {"t"})]
    ['xin']
    """
    collector = _ElementCollector(tags, start_tags)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = collector.start_element
    parser.EndElementHandler = collector.end_element
    parser.CharacterDataHandler = collector.add_text
    parser.StartDoctypeDeclHandler = _reject_doctype
    pending_size = 0
    try:
        for chunk in chunks:
            collector.has_flushed = False
            parser.Parse(chunk)
            pending_size = 0 if collector.has_flushed else pending_size + len(chunk)
            if pending_size > MAX_ELEMENT_BYTES:
                raise XmlError(f"one XML element is larger than {MAX_ELEMENT_BYTES >> 20} MiB")
            yield from collector.elements
            collector.elements.clear()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise XmlError(f"its XML is malformed: {error}") from None
    yield from collector.elements


class Package:
    """An Office Open XML file: a zip archive of XML parts that refer to each other."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def iterate_elements(
        self, part: str, tags: Collection[str], start_tags: Collection[str] = ()
    ) -> Iterator[Element]:
        with self._archive.open(part) as file:
            chunks = iter(partial(file.read, _CHUNK_BYTES), b"")
            yield from iterate_elements(chunks, tags, start_tags)

    def find_related_parts(self, part: str, relationship_type: str) -> dict[str, str]:
        """Return the paths of the parts that `part` refers to, by id. The root is `""`."""
        directory, name = posixpath.split(part)
        relationships = posixpath.join(directory, "_rels", f"{name}.rels")
        paths = {}
        for element in self.iterate_elements(relationships, {"Relationship"}):
            path = posixpath.normpath(posixpath.join(directory, element.attrib["Target"]))
            is_match = element.attrib["Type"].endswith(f"/{relationship_type}")
            if is_match and path.lstrip("/") in self._archive.NameToInfo:
                paths[element.attrib["Id"]] = path.lstrip("/")
        return paths

    def find_main_part(self) -> str:
        [part] = self.find_related_parts("", "officeDocument").values()
        return part


@contextmanager
def open_package(source: Source, description: str, remedy: str) -> Iterator[Package]:
    """Open `source` as a package, and turn any failure to parse it into an InputError."""
    try:
        with zipfile.ZipFile(source.path) as archive:
            # zipfile never returns more than a member's declared size, so that size is binding.
            members = archive.infolist()
            if len(members) > MAX_ARCHIVE_MEMBERS:
                raise XmlError(f"it has more than {MAX_ARCHIVE_MEMBERS:,} members")
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise source.error(f"once unpacked, it {TOO_LARGE}")
            yield Package(archive)
    except InputError:
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise make_read_error(source.path, error) from None
    except XmlError as error:
        raise source.error(f"is not a readable {description}: {error}; {remedy}") from None
    except zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, LookupError, ValueError:
        raise source.error(f"is not a readable {description}; {remedy}") from None

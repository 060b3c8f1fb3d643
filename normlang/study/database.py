"""The SQLite file of a history: its schema, transactions, and content-addressed documents."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from normlang.errors import InputError

APPLICATION_ID = int.from_bytes(b"nlng")
_BUSY_TIMEOUT_SECONDS = 60
_SCHEMA_VERSION_1 = f"""
CREATE TABLE documents (
    sha256 TEXT PRIMARY KEY,
    content TEXT NOT NULL
);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    saved_at TEXT NOT NULL,
    study TEXT NOT NULL,
    lang TEXT NOT NULL,
    system TEXT NOT NULL,
    model TEXT,
    date TEXT,
    diarization INTEGER,
    keyword_biasing INTEGER,
    chunking TEXT,
    audio_sha256 TEXT,
    processing_seconds REAL,
    reference TEXT NOT NULL REFERENCES documents,
    reference_source TEXT,
    hypothesis TEXT NOT NULL REFERENCES documents,
    terms TEXT REFERENCES documents,
    policy TEXT NOT NULL REFERENCES documents,
    unit TEXT,
    collar REAL NOT NULL,
    der_collar REAL NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE scorings (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    saved_at TEXT NOT NULL,
    signature TEXT NOT NULL,
    critical INTEGER NOT NULL,
    worst_marks REAL NOT NULL,
    readers INTEGER NOT NULL
);
CREATE TABLE dimensions (
    scoring INTEGER NOT NULL REFERENCES scorings,
    key TEXT NOT NULL,
    weight REAL NOT NULL,
    errors INTEGER NOT NULL,
    length NUMERIC NOT NULL,
    score REAL,
    counted INTEGER NOT NULL,
    PRIMARY KEY (scoring, key)
);
PRAGMA application_id = {APPLICATION_ID}
"""
# The script at index n upgrades a file from version n. A released script never changes.
_MIGRATIONS = (
    _SCHEMA_VERSION_1,
    "ALTER TABLE scorings ADD COLUMN corrections TEXT REFERENCES documents",
)
SCHEMA_VERSION = len(_MIGRATIONS)
_REMEDIES = {
    "SQLITE_BUSY": "close the program that holds it, and try again",
    "SQLITE_NOTADB": "name a history file that `normlang scorecard` wrote",
    "SQLITE_CORRUPT": "restore it from a backup",
}


@contextmanager
def open_transaction(path: Path, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Yield a connection, and commit on success. Only a writer creates a missing file."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError("is not a regular file; name a history file", path)
    if not write and not os.path.exists(path):
        raise InputError("there is no history here; `normlang scorecard STUDY` starts one", path)
    # A reader needs write access too, to roll back the journal of an interrupted writer.
    uri = f"{path.resolve().as_uri()}?mode={'rwc' if write else 'rw'}"
    try:
        database = sqlite3.connect(
            uri, timeout=_BUSY_TIMEOUT_SECONDS, isolation_level=None, uri=True
        )
        with closing(database):
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _prepare_schema(database, path, write)
            yield database
            database.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        default_remedy = "check that its directory is writable, or restore it from a backup"
        remedy = _REMEDIES.get(getattr(error, "sqlite_errorname", ""), default_remedy)
        raise InputError(f"{error}; {remedy}", path) from None


def _prepare_schema(database: sqlite3.Connection, path: Path, write: bool) -> None:
    """Check the file. A writer also creates or upgrades the schema, in its own transaction."""
    [application_id] = database.execute("PRAGMA application_id").fetchone()
    [version] = database.execute("PRAGMA user_version").fetchone()
    if application_id == APPLICATION_ID:
        if version > SCHEMA_VERSION:
            cause = f"has schema version {version}, and this release reads {SCHEMA_VERSION}"
            raise InputError(f"{cause}; upgrade normlang", path)
    elif application_id or database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError("is another program's database; choose another file", path)
    elif write:
        version = 0
    else:
        raise InputError("holds no runs yet; `normlang scorecard STUDY` saves them", path)
    if write and version < SCHEMA_VERSION:
        # `executescript` would commit first, and release the write lock.
        for statement in ";".join(_MIGRATIONS[version:]).split(";"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def insert_row(database: sqlite3.Connection, table: str, values: Mapping[str, object]) -> int:
    """Insert `values` by column name, and return the id of the new row."""
    placeholders = ", ".join(f":{column}" for column in values)
    query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({placeholders})"
    return database.execute(query, values).lastrowid or 0


def insert_document(database: sqlite3.Connection, content: str) -> str:
    """Store `content` unless it is stored already, and return its key."""
    key = _hash_document(content)
    database.execute("INSERT OR IGNORE INTO documents VALUES (?, ?)", [key, content])
    return key


def read_document(database: sqlite3.Connection, key: str) -> str:
    """Return the content stored under `key`, after verifying its digest."""
    row = database.execute("SELECT content FROM documents WHERE sha256 = ?", [key]).fetchone()
    if row is None or _hash_document(str(row[0])) != key:
        raise sqlite3.DatabaseError("a stored text is missing or has been changed")
    return str(row[0])


def _hash_document(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()

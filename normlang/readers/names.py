"""Names of systems and recordings, derived from file names and ids."""

import re
import unicodedata
from pathlib import PurePath

_MAX_ID_LENGTH = 300
_MEDIA = "wav|wave|mp3|mp4|m4a|aac|flac|ogg|oga|opus|webm|wma|amr|aiff?|sph|mov|mkv|avi|pcm"
MEDIA_SUFFIX = re.compile(rf"\.(?:{_MEDIA})$", re.IGNORECASE)
_INNER_SUFFIX = rf"(?i)\.(?:seglst|jsonl?|stm|ctm|trn|srt|vtt|{_MEDIA})$"
_URL_PARTS = r"(://)(?:[^/\s@]*@)?([^\s?]*)\S*"
_SYSTEM_FILE = r"(?i)(?:\.|~\$).*|~.*\.tmp|thumbs\.db|desktop\.ini|__macosx|.*\.pfsx"
_ID_CHARACTERS = re.compile(r"[\w./\\:@+#~=-]*[^\W_]")
_WRITTEN_NUMBER = re.compile(r"[-+]?[\d.:/-]+[^\W\d_]{0,4}\d{0,2}(?:/[^\W\d]+)?")
_DATE = r"\d+-\d\d?-\d\d?|\d\d?-\d\d?-\d+"


def get_suffix(path: str) -> str:
    """Return the suffix that identifies the format, in lower case, ignoring `.gz` and `.zst`."""
    return _strip_compression_suffix(path).suffix.lower()


def get_stem(path: str) -> str:
    """Return the file name without the suffixes that identify its format.

    >>> get_stem("out/a.seglst.json"), get_stem("whisper-v3.5.jsonl"), get_stem("họp.wav.txt")
    ('a', 'whisper-v3.5', 'họp')
    """
    name = _strip_compression_suffix(path).stem.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", re.sub(_INNER_SUFFIX, "", name) or name)


def _strip_compression_suffix(path: str) -> PurePath:
    pure_path = PurePath(path)
    return pure_path.with_suffix("") if pure_path.suffix.lower() in (".gz", ".zst") else pure_path


def strip_audio_path(name: str) -> str:
    """Return an id without the directories and the suffix of an audio file.

    >>> strip_audio_path("clips/001.mp3")
    '001'
    """
    file_name = name.replace("\\", "/").rpartition("/")[2]
    return unicodedata.normalize("NFC", MEDIA_SUFFIX.sub("", file_name))


def is_system_file(name: str) -> bool:
    """Return True for a hidden, lock or settings file of a file manager, Office or ELAN.

    >>> [is_system_file(name) for name in (".DS_Store", "~$họp.xlsx", "~WRL1.tmp", "họp.txt")]
    [True, True, True, False]
    """
    return bool(re.fullmatch(_SYSTEM_FILE, name))


def strip_url_secrets(text: str) -> str:
    """Return `text` without the credentials and the query string of any URL."""
    return re.sub(_URL_PARTS, r"\1\2", text) if "://" in text else text


def is_id_like(token: str) -> bool:
    """Return True if `token` has the form of an id, and not of a word or a number.

    >>> [is_id_like(token) for token in ("utt_01", "19-198-0001", "a.wav", "8h30", "xin")]
    [True, True, True, False, False]
    """
    if len(token) > _MAX_ID_LENGTH or not _ID_CHARACTERS.fullmatch(token):
        return False
    if "_" in token or MEDIA_SUFFIX.search(token):
        return True
    if _WRITTEN_NUMBER.fullmatch(token):
        return token.count("-") > 1 and not re.fullmatch(_DATE, token)
    return token.isascii() and any(map(str.isdigit, token))


class SpeakerSpellings:
    """Maps each spelling of a name to the first one: `Lan`, `LAN` and `lan:` are one speaker."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def get_spelling(self, name: str) -> str:
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".: ")
        return self._spellings.setdefault(key, name)

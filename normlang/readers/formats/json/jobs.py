"""Recognizes responses that hold no transcript: errors, pending jobs and acknowledgements."""

import re

from normlang.readers.formats.json.paths import get_value, matches_any, select_values
from normlang.readers.formats.json.schema import Conditions, Message
from normlang.readers.names import strip_url_secrets
from normlang.readers.values import InvalidValueError, join_lines

_MAX_REASON_LENGTH = 200
_MAX_STATUS_WORDS = 5

_STATUS = (
    "status|state|job_status|job.status|transcription_job.transcription_job_status"
    "|call_analytics_job.call_analytics_job_status"
)
_ERROR = (
    "error.message|error|err_msg|error_message|detail.message|detail.0.msg|detail|errors.0.message"
    "|errors.0|properties.error.message|transcription_job.failure_reason"
    "|call_analytics_job.failure_reason|failure_detail|failure"
)
_REASON = (
    f"{_ERROR}|candidates.0.finish_reason|prompt_feedback.block_reason|choices.0.message.refusal"
    f"|choices.0.finish_reason|done_reason|incomplete_details.reason|reason|description|message"
    f"|msg|recognition_status|{_STATUS}|code"
)
_FAILED = (
    f"{_STATUS}=error,failed,failure,rejected,cancelled,canceled,expired,deleted",
    f"{_ERROR}:nonempty & !text:nonempty & !error_code=0",
    "type=error",
    "message=error",
    "success=false",
)
_PENDING = (
    f"{_STATUS}=queued,processing,in_progress,running",
    # Beside a text, these are the states of an annotation workflow.
    f"{_STATUS}=pending,notstarted,starting,submitted & !text|transcript:nonempty",
    # In a stream of a chat model, `done` marks the last piece.
    "done=false & !model",
    # Protocol buffers omit `done: false` from an operation.
    "name & metadata.progress_percent|metadata.start_time|metadata.create_time & !done",
)
# The condition for each description of a finished job, and where its transcript is.
_DOWNLOADS = {
    "transcription_job|call_analytics_job": "the file at `TranscriptFileUri`",
    "links.files": "the transcription that `links.files` lists",
    "values.*.links.content_url": "the file at `contentUrl`",
    "result_url": "the result at `result_url`",
    f"{_STATUS}=completed,succeeded,transcribed,done": "the job's transcript",
}
_ACKNOWLEDGEMENT_KEYS = "request_id|job_id|task_id|transcript_id|transcription_id|upload_url|job|id"
_PAYLOAD = "result|response|output|data|payload"
_SUCCESS_WORDS = r"\b(?:ok|success|accepted|created|queued)"
_HTTP_STATUS = "code|status_code|status|error_code"


def check_status(message: Message, failed: Conditions = ()) -> None:
    """Raise InvalidValueError if `message` reports a failed or an unfinished job."""
    if matches_any(message, (*failed, *_FAILED)):
        raise make_failure_error(get_value(message, _REASON) or "no reason is given")
    if matches_any(message, _PENDING):
        raise _make_pending_error(get_value(message, _STATUS) or "not done")


def has_status(document: Message) -> bool:
    """Return True if `document` has a key with which a service reports the outcome of a request."""
    return matches_any(document, [f"{_STATUS}|{_HTTP_STATUS}|success"])


def check_unrecognized(document: Message) -> None:
    """Raise InvalidValueError if `document`, which has no key for a text, is a service's reply."""
    if "name" in document and document.keys() <= {"name", "metadata"}:
        raise _make_pending_error("the operation is not done")
    has_payload = _may_be_speech(get_value(document, _PAYLOAD))
    for condition, location in _DOWNLOADS.items():
        if matches_any(document, [condition]) and not has_payload:
            raise make_download_error(location)
    codes = [code for code in select_values(document, _HTTP_STATUS) if isinstance(code, str)]
    is_http_error = any(len(code) == 3 and "400" <= code <= "599" for code in codes)
    message = get_value(document, "message|msg")
    outcome = f"{message} {get_value(document, _STATUS)}".lower()
    is_error_message = isinstance(message, str) and not re.search(_SUCCESS_WORDS, outcome)
    if is_http_error or is_error_message:
        raise make_failure_error(get_value(document, _REASON) or "no reason is given")
    if matches_any(document, [_ACKNOWLEDGEMENT_KEYS, _STATUS, "message|msg"]) and not has_payload:
        raise InvalidValueError(
            "is the acknowledgement of a request, and holds no transcript; "
            "pass the result that the service returns or posts when the job is done"
        )


def _may_be_speech(value: object) -> bool:
    """Return False for a code, a status or a URL."""
    if not isinstance(value, str) or "://" in value:
        return False
    return not value.isascii() or len(value.split()) > _MAX_STATUS_WORDS


def make_failure_error(reason: object) -> InvalidValueError:
    return InvalidValueError(
        f"the recognition job did not succeed ({_format_reason(reason)}); "
        "run it again, and pass its complete result"
    )


def make_download_error(location: str) -> InvalidValueError:
    return InvalidValueError(
        f"describes a recognition job, and holds no transcript; download {location}, and pass that"
    )


def _make_pending_error(status: object) -> InvalidValueError:
    return InvalidValueError(
        f"the recognition job is unfinished ({_format_reason(status)}); "
        "wait until it is done, and download its result again"
    )


def _format_reason(reason: object) -> str:
    return strip_url_secrets(join_lines(str(reason)))[:_MAX_REASON_LENGTH]

import pytest

import normlang


@pytest.fixture(scope="session")
def meeting_results_by_language(root):
    """The results of the three vendors on each bundled meeting."""
    results = {}
    for language in ("vi", "th"):
        directory = root / "corpora" / "sample" / f"meeting-{language}"
        systems = {path.name.split(".")[0]: path for path in sorted(directory.glob("vendor-*"))}
        ref, terms = directory / "ref.seglst.json", directory / "terms.txt"
        results[language] = normlang.compare(ref, systems, language, terms=terms)
    return results


@pytest.fixture(params=["vi", "th"])
def meeting_results(request, meeting_results_by_language):
    return meeting_results_by_language[request.param]

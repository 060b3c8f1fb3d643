"""The pages as Chromium renders them."""

import datetime
import shutil

import pytest
from click.testing import CliRunner

import normlang
from normlang import Segment
from normlang.cli import cli
from normlang.model import Word
from normlang.report.html import eval_page, history_page, scorecard_page
from normlang.report.messages import REPORT_LANGUAGES
from normlang.study.conditions import Conditions
from normlang.study.dimensions import Weighting
from normlang.study.history import History
from normlang.study.scorecard import build_scorecard, score_results
from normlang.study.systems import SystemRun

CHROMIUM = shutil.which("chromium")
CHROMIUM_ARGUMENTS = ["--disable-gpu", "--disable-background-networking", "--disable-sync"]
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 720}
A4_CONTENT_AREA = {"width": 703, "height": 1000}
MARKUP = "</title></style>\"'><img src=x onerror=alert(1)><i id=leak>{count}&amp;"
MIN_FONT_SIZE_SCRIPT = """() => Math.min(...[...document.querySelectorAll('body *')]
    .filter(element => element.checkVisibility())
    .map(element => parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom))"""
POINTS_PER_PIXEL = 0.75

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGUMENTS)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, tmp_path):
    """Return a function that loads HTML. Any other request or console message fails the test."""
    page, path = browser.new_page(), tmp_path / "report.html"
    requests, messages = set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("console", lambda message: messages.append(message.text))

    def load_html(html, viewport=DESKTOP):
        path.write_text(html, encoding="utf-8")
        page.set_viewport_size(viewport)
        page.goto(path.as_uri())
        return page

    yield load_html
    page.close()
    assert (requests, messages) == ({path.as_uri()}, [])


@pytest.fixture(scope="module")
def history_pages(root, tmp_path_factory):
    """The history page by language. vendor-a has an incomparable, a good and a worse run."""
    directory = tmp_path_factory.mktemp("study")
    sample = root / "corpora/sample/meeting-vi"
    runs = [
        ("vendor-c.seglst.json", "true"),
        ("vendor-a.seglst.json", "false"),
        ("vendor-b.vtt", "false"),
    ]
    for month, (file_name, keyword_biasing) in enumerate(runs, 1):
        (directory / "study.toml").write_text(
            f'format = 1\nlang = "vi"\nreference = "{sample / "ref.seglst.json"}"\n'
            f'terms = "{sample / "terms.txt"}"\n[[system]]\nname = "vendor-a"\n'
            f'transcript = "{sample / file_name}"\ndate = 2026-0{month}-05\n'
            f'model = "<img src=x>"\nkeyword_biasing = {keyword_biasing}\n'
        )
        result = CliRunner().invoke(cli, ["scorecard", str(directory)])
        assert result.exit_code == 0, result.output
    pages = {}
    for language in REPORT_LANGUAGES:
        path = directory / f"{language}.html"
        arguments = ["history", str(directory), "--html", str(path), "--report-lang", language]
        assert CliRunner().invoke(cli, arguments).exit_code == 1
        pages[language] = path.read_text(encoding="utf-8")
    return pages


def render_scorecard_page(results, language="en"):
    return scorecard_page(score_results(results), language)


def is_in_viewport(element):
    box, viewport = element.bounding_box(), element.page.viewport_size
    return (
        0 <= box["x"] <= viewport["width"] - box["width"]
        and 0 <= box["y"] <= viewport["height"] - box["height"]
    )


def overflows_horizontally(page):
    page.evaluate("document.querySelectorAll('details').forEach(element => element.open = true)")
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def get_visible_indices(locator):
    return locator.evaluate_all("all => all.flatMap((e, i) => e.checkVisibility() ? [i] : [])")


@pytest.mark.parametrize("language", REPORT_LANGUAGES)
@pytest.mark.parametrize("render_page", [eval_page, render_scorecard_page])
def test_layout_on_desktop_phone_and_paper(open_page, meeting_results, render_page, language):
    page = open_page(render_page(meeting_results, language=language))
    negations = page.locator("#highlights [data-kind=negation]").all()
    assert page.locator("html").get_attribute("lang") == language
    assert page.locator("header small").count() == (0 if language == "en" else 1)
    assert page.locator("#summary .name").first.inner_text() == "vendor-a"
    assert len(negations) == 3
    assert all(is_in_viewport(e) for e in [page.locator("#summary .leaderboard"), *negations])
    assert not overflows_horizontally(page)

    page.set_viewport_size(PHONE)
    assert is_in_viewport(page.locator("h1"))
    assert is_in_viewport(negations[0])
    assert not overflows_horizontally(page)
    page.locator("nav a[href='#method']").click()
    assert is_in_viewport(page.locator("#method h2"))
    assert is_in_viewport(page.locator("nav"))

    page.set_viewport_size(A4_CONTENT_AREA)
    page.emulate_media(media="print")
    assert page.locator("#summary thead").is_visible()
    assert not page.locator("nav").is_visible()
    assert not overflows_horizontally(page)
    assert page.evaluate(MIN_FONT_SIZE_SCRIPT) * POINTS_PER_PIXEL >= 8


def test_transcripts_and_quotations_declare_their_language(open_page, meeting_results):
    page, language = open_page(eval_page(meeting_results)), meeting_results[0].settings.lang
    assert page.locator("dd").count() == page.locator(f"dd:lang({language})").count() > 0


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_quotation_links_to_its_passage_under_any_filter(open_page, meeting_results, viewport):
    page = open_page(eval_page(meeting_results), viewport)
    page.locator("#transcripts").get_by_label("Wrong speaker").check()
    page.locator("#transcripts").get_by_label("vendor-c").check()
    quotation = page.locator("#critical [data-kind=name]").last
    marked_name = quotation.locator("mark").inner_text()
    quotation.locator("a").click()
    passage = page.locator("li:has(> :target)")
    assert is_in_viewport(passage)
    assert marked_name in passage.locator(".critical ins").inner_text()
    labels = " ".join(passage.locator("dt:visible").all_inner_texts())
    assert all(result.name in labels for result in meeting_results)


def test_critical_errors_are_filtered_by_kind(open_page, meeting_results):
    section = open_page(eval_page(meeting_results)).locator("#critical")
    for kind, expected_count in meeting_results[1].critical_counts.items():
        section.get_by_label(f"{kind} {expected_count}").check()
        assert section.locator(".quote:visible").count() == expected_count
        assert section.locator(f"[data-kind={kind}]:visible").count() == expected_count


def test_each_transcript_filter_shows_its_passages(open_page):
    text_pairs = [
        ("tôi không ký", "tôi ký"),
        ("trời đẹp", "trời xấu"),
        ("bán nhà", "bàn nhà"),
        ("đi học", "đi học bài"),
        ("cảm ơn các bạn", "cảm ơn các bạn"),
        ("", "hãy đăng ký kênh"),
        ("xin chào", "xin chào"),
        ("hai mươi", "20"),
        ("giá 15 đồng", "giá 16 đồng"),
        ("gọi Vexora", "gọi Lumetra"),
    ]
    refs = [
        Segment(ref, session="s", speaker="AB"[row % 2], start=20 * row, end=20 * row + 5)
        for row, (ref, _) in enumerate(text_pairs)
    ]
    hyps = [ref._replace(text=hyp) for ref, (_, hyp) in zip(refs, text_pairs, strict=True)]
    hyps[4] = hyps[4]._replace(speaker="B")
    hyps[6] = hyps[6]._replace(words=(Word(0, 3, confidence=0.95), Word(4, 8, confidence=0.31)))
    expected_rows = {
        "Any error": [0, 1, 2, 3, 4, 5, 8, 9],
        "Negation": [0],
        "Figure": [8],
        "Name": [9],
        "Replaced": [1, 2, 8, 9],
        "Tone only": [2],
        "Dropped": [0],
        "Added": [3, 5],
        "Wrong speaker": [4],
        "Possibly invented": [5],
        "Low confidence": [6],
        "Accepted readings": [7],
        "Everything": list(range(10)),
    }
    page = open_page(eval_page([normlang.evaluate(refs, hyps, "vi", terms=["Vexora"])]))
    for label, rows in expected_rows.items():
        page.locator("#transcripts").get_by_label(f"{label} {len(rows)}").check()
        assert get_visible_indices(page.locator(".passages > li")) == rows
    assert page.locator(".passages .unsure").text_content() == "chào31%"


def test_default_filter_keeps_the_correct_systems_and_a_system_filter_hides_them(open_page):
    systems = {"first": ["trời đẹp", "bàn nhà"], "second": ["trời xấu", "bán nhà"]}
    page = open_page(eval_page(normlang.compare(["trời đẹp", "bán nhà"], systems, "vi")))
    lines = page.locator(".passages .hypothesis")
    assert get_visible_indices(lines) == [0, 1, 2, 3]
    page.get_by_label("second").check()
    assert get_visible_indices(lines) == [1]
    page.get_by_label("Tone only").check()
    assert get_visible_indices(lines) == []


def test_systems_with_other_conditions_are_ranked_separately(open_page, meeting_results):
    runs = [
        SystemRun(result, Conditions(f"m-{index}", keyword_biasing=index == 2), None, 0.25)
        for index, result in enumerate(meeting_results)
    ]
    page = open_page(scorecard_page(build_scorecard(runs, Weighting(), "Quarterly test")))
    boards = page.locator(".leaderboard").all()
    names = [board.locator(".name").all_inner_texts() for board in boards]
    assert names == [["vendor-a", "vendor-b"], ["vendor-c"]]
    assert "keyword biasing on against off" in page.locator("#summary").inner_text()
    assert "0.25" in page.locator("#method table").inner_text()
    assert page.title() == "Quarterly test"
    assert page.locator("h1").count() == 1


def test_system_without_speakers_is_marked(open_page, meeting_results):
    reference, language = meeting_results[0].reference, meeting_results[0].settings.lang
    systems = {"labelled": reference, "bare": [turn._replace(speaker=None) for turn in reference]}
    page = open_page(eval_page(normlang.compare(reference, systems, language)))
    assert page.locator("#summary td[data-label*=cpWER]").last.inner_text() == "–"
    assert "bare (no speakers)" in page.locator("#speakers").inner_text()


@pytest.mark.parametrize("language", REPORT_LANGUAGES)
def test_history_marks_alarms_and_incomparable_runs(open_page, history_pages, language):
    page = open_page(history_pages[language], PHONE)
    chart = page.locator(".trend").first
    shapes = ("circle.incomparable", "circle.alarm", "line.interval")
    assert [chart.locator(shape).count() for shape in shapes] == [1, 1, 1]
    assert page.locator("#summary .warning").count() > 0
    assert page.locator("td", has_text="<img src=x>").count() == 3
    assert not overflows_horizontally(page)


def test_empty_history_has_a_headline(open_page):
    page = open_page(history_page(History((), datetime.date(2026, 1, 5), 5.0)))
    assert page.locator("h1").inner_text()


def test_markup_in_input_is_shown_as_text(open_page):
    def create_turns(speakers, text):
        return [
            Segment(
                f"{text} {MARKUP} {'abcd'[row]}",
                session=MARKUP,
                speaker=MARKUP + speaker,
                start=9 * row,
                end=9 * row + 8,
                fields={MARKUP: MARKUP},
            )
            for row, speaker in enumerate(speakers)
        ]

    name = MARKUP + "\N{RIGHT-TO-LEFT OVERRIDE}"
    ref = create_turns("ABAB", "tôi không ký")
    systems = {name: create_turns("ABBB", "tôi ký"), "other": ref}
    meeting = normlang.compare(ref, systems, "vi", terms=[MARKUP + " z"])
    utterances = normlang.compare({MARKUP: f"không {MARKUP}"}, {name: {MARKUP: MARKUP}}, "vi")
    conditions = Conditions(model=MARKUP, chunking=MARKUP, audio_sha256=MARKUP)
    card = build_scorecard([SystemRun(r, conditions) for r in meeting], Weighting(), MARKUP)
    for html in (eval_page(meeting, [MARKUP]), eval_page(utterances), scorecard_page(card)):
        assert "\N{RIGHT-TO-LEFT OVERRIDE}" not in html
        page = open_page(html, PHONE)
        assert not overflows_horizontally(page)
        assert page.locator("img, script, #leak, [onerror]").count() == 0
        assert MARKUP in page.locator("main").inner_text()


def test_content_security_policy_blocks_scripts(browser, tmp_path):
    path, script = tmp_path / "report.html", "<script>document.title = 'ran'</script></main>"
    html = eval_page([normlang.evaluate("a", "a", "vi")])
    path.write_text(html.replace("</main>", script), encoding="utf-8")
    page = browser.new_page()
    page.goto(path.as_uri())
    assert page.title() == "Speech recognition report"
    page.close()

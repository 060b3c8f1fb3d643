"""Policy equivalents, term-list aliases and policy abbreviations."""

import itertools
import time

import pytest

from normlang import Normalizer, Policy, Segment, evaluate, normalize
from normlang.entities.terms import parse_terms

GROUPS = [["khách hàng", "KH"], ["kế hoạch", "KH"], ["công an", "CA"], ["trưởng phòng", "TP"]]
POLICIES = [Policy(equivalents=GROUPS), Policy(equivalents=[group[::-1] for group in GROUPS])]


def count_errors(ref, hyp, lang="vi", **options):
    """Return the word errors of a row, after checking that a turn has as many."""
    error_count = evaluate(ref, hyp, lang, **options).wer.errors
    turns = [[Segment(text, session="s", speaker="a")] for text in (ref, hyp)]
    assert evaluate(*turns, lang, **options).wer.errors == error_count
    return error_count


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("kế hoạch mới", "khách hàng mới"),
        ("ca sĩ đến", "công an sĩ đến"),
        ("ở thành phố Huế", "ở trưởng phòng Huế"),
    ],
)
def test_an_alias_hides_no_error(policy, first, second):
    for ref, hyp in [(first, second), (second, first)]:
        assert count_errors(ref, hyp, policy=policy) == count_errors(ref, hyp) == 2


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("KH", "kế hoạch"),
        ("KH", "khách hàng"),
        ("kh", "Khách Hàng"),
        ("CA", "công an"),
        ("CA", "ca"),
        ("TP", "trưởng phòng"),
        ("TP", "thành phố"),
    ],
)
def test_an_entry_matches_each_of_its_readings(policy, first, second):
    for ref, hyp in [(first, second), (second, first)]:
        assert count_errors(f"gặp {ref} nhé", f"gặp {hyp} nhé", policy=policy) == 0


def test_only_entries_of_one_group_match():
    groups = [["an bình", "bảo châu"], ["bảo châu", "cát dương"], ["cát dương", "đức giang"]]
    groups.append(["bảo châu", "hải khoa", "lâm minh"])
    phrases = sorted({phrase for group in groups for phrase in group})
    policy = Policy(equivalents=groups)
    for ref, hyp in itertools.permutations(phrases, 2):
        is_listed = any(ref in group and hyp in group for group in groups)
        assert count_errors(f"gặp {ref}", f"gặp {hyp}", policy=policy) == (0 if is_listed else 2)


@pytest.mark.parametrize(
    ("group", "text", "expected"),
    [
        (["Philippines", "Phi-líp-pin"], "PHI LÍP PIN, Phi-líp-pin", "philippines philippines"),
        (["công an", "CA"], "CA đi ca đêm", "công an đi ca đêm"),
        (["Hoa Kỳ", "Mỹ"], "mỹ phẩm Mỹ", "mỹ phẩm hoa kỳ"),
        (["Sao Mộc", "Mộc"], "Mộc là Sao Mộc", "sao mộc là sao mộc"),
        (["Sao Mộc", "mộc"], "mộc là sao mộc", "sao mộc là sao mộc"),
        (["Hòa Phát", "HPG"], "hpg là Hoà Phát", "hòa phát là hòa phát"),
        (["Sài Gòn", "TP HCM"], "ở TP HCM", "ở sài gòn"),
    ],
)
def test_the_default_reading_is_the_first_entry(group, text, expected):
    normalizer = Normalizer("vi", Policy(equivalents=[group]))
    assert normalizer(text) == normalizer(expected) == expected


def test_part_of_an_alias_is_not_the_alias():
    policy = Policy(equivalents=[["bàn cờ", "quận 3"]])
    assert count_errors("ở quận 3", "ở bàn cờ", policy=policy) == 0
    assert count_errors("ở bàn cờ", "ở quận ba", policy=policy) == 0
    assert count_errors("ở quận 3", "ở ba", policy=policy) > 0
    assert count_errors("ở quận 3", "ở quận 4", policy=policy) > 0


def test_an_english_acronym_is_not_the_pronoun():
    policy = Policy(equivalents=[["information technology", "IT"]])
    assert count_errors("call IT", "call information technology", "en", policy=policy) == 0
    assert count_errors("call it", "call information technology", "en", policy=policy) == 2


@pytest.mark.parametrize(
    ("group", "text"),
    [(["ดวงเนตร", "ตา"], "ไปตากผ้า"), (["ท้องฟ้า", "นภา"], "คนภายใน"), (["เอไอ", "ai"], "ส่ง email")],
)
def test_a_thai_alias_is_not_found_inside_a_word(group, text):
    policy = Policy(equivalents=[group])
    assert normalize(text, "th", policy) == normalize(text, "th")
    assert count_errors(f"ดู{group[0]}ครับ", f"ดู{group[1]}ครับ", "th", policy=policy) == 0


@pytest.mark.parametrize("lines", [["Lan\tngười", "Minh\tngười"], ["Lan = sếp", "Minh = sếp"]])
def test_terms_that_share_an_alias_stay_distinct(lines):
    result = evaluate("Chị Lan gọi cho anh Minh.", "chị minh gọi cho anh lan", "vi", terms=lines)
    assert (result.wer.errors, str(result.names)) == (2, "0 of 2")


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("Philippines = Phi-líp-pin", "Philippines", "phi líp pin"),
        ("Philippines\tPhi-líp-pin", "Philippines", "Phi-líp-pin"),
        ("FPT = ép pi ti", "FPT", "ép pi ti"),
        ("CA = công an", "CA", "công an"),
        ("Vietcombank = VCB | ngoại thương", "VCB", "ngoại thương"),
    ],
)
def test_a_name_written_with_its_alias_is_correct(line, first, second):
    for ref, hyp in [(first, second), (second, first)]:
        result = evaluate(f"đến {ref} chơi", f"đến {hyp} chơi", "vi", terms=[line])
        assert (result.wer.errors, str(result.names), result.critical) == (0, "1 of 1", [])


def test_a_column_of_categories_or_counts_holds_no_aliases():
    lines = ["Lan\tngười\tLaan\t3", "Minh\tngười\t\t1", "Vexora\tcông ty"]
    assert parse_terms(lines) == (("Lan", "Laan"), ("Minh",), ("Vexora",))


def test_thousands_of_aliases_are_fast():
    syllables = [a + b for a in "bcdhlmnstv" for b in ("a", "an", "ung", "ông", "ao", "im", "út")]
    pairs = list(itertools.permutations(syllables, 2))
    terms = {f"Name{a}{b}": [f"{a} {b}"] for a, b in pairs}
    refs, hyps = [f"gặp {term}" for term in terms], [f"gặp {a} {b}" for a, b in pairs]
    start_time = time.process_time()
    result = evaluate(refs, hyps, "vi", terms=terms)
    assert (result.wer.errors, result.names.correct) == (0, len(pairs))
    assert time.process_time() - start_time < 10


ABBREVIATIONS = Policy(abbreviations={"KH": ["khách hàng", "kế hoạch"], "KĐ": ["không đạt"]})


@pytest.mark.parametrize(
    ("ref", "hyp", "expected"),
    [
        ("gặp KH", "gặp khách hàng", 0),
        ("gặp KH", "gặp kế hoạch", 0),
        ("gặp kế hoạch", "gặp KH", 0),
        ("gặp KH", "gặp ca hát", 0),
        ("gặp kế hoạch", "gặp khách hàng", 2),
        ("gặp kế hoạch", "gặp kh", 2),
    ],
)
def test_an_abbreviation_is_one_way_and_case_sensitive(ref, hyp, expected):
    assert count_errors(ref, hyp, policy=ABBREVIATIONS) == expected


def test_the_expansion_of_an_abbreviation_is_checked_for_entities():
    assert normalize("KH: KĐ", "vi", ABBREVIATIONS) == "khách hàng không đạt"
    [error] = evaluate("mẫu này KĐ", "mẫu này đạt", "vi", ABBREVIATIONS).critical
    assert error.kind == "negation"

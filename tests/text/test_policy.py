"""Policies, their files, and the signature."""

import re
import unicodedata
from dataclasses import replace

import pytest

from normlang import InputError, Normalizer, Policy, __version__, evaluate, normalize
from normlang.text.policy import parse_policy


@pytest.mark.parametrize(
    ("switch", "lang", "text"),
    [
        ("repair", "vi", "\N{LATIN SMALL LETTER ETH}i"),
        ("spelling", "vi", "hoà"),
        ("written_forms", "vi", "25"),
        ("case", "vi", "Lan"),
        ("punctuation", "vi", "chào!"),
        ("number_words", "vi", "hai ngàn"),
        ("fillers", "vi", "ờ"),
        ("segment", "th", "ผมชอบแมว"),
    ],
)
def test_each_step_can_be_switched_off(switch, lang, text):
    assert normalize(text, lang) != text
    assert normalize(text, lang, Policy(**{switch: False})) == text


def test_tags_can_be_kept():
    assert normalize("[noise] chào", "vi", Policy(tags=False)) == "noise chào"


def test_fixed_accepts_only_the_default_reading():
    texts = "năm 2024", "năm hai không hai tư"
    assert evaluate(*texts, "vi").wer.errors == 0
    assert evaluate(*texts, "vi", "fixed").wer.errors == 3  # nghìn, trăm and mươi


def test_extra_fillers():
    policy = Policy(extra_fillers=("thì là",))
    assert normalize("Thì là tôi thì đi", "vi", policy) == "tôi thì đi"


@pytest.mark.parametrize(
    ("lang", "template", "first", "second"),
    [("vi", "đến {} chơi", "Australia", "Úc"), ("th", "ใช้{}ครับ", "Vexo", "เว็กโซ")],
)
def test_equivalents(lang, template, first, second):
    texts = [template.format(first), template.format(second)]
    assert evaluate(texts, texts[::-1], lang).wer.errors > 0
    assert (
        evaluate(texts, texts[::-1], lang, Policy(equivalents=((first, second),))).wer.errors == 0
    )


@pytest.mark.parametrize(
    ("lang", "tag", "text"),
    [("vi", "Tiếng gõ phím", "xin [tiếng gõ phím] chào"), ("th", "เสียงพิมพ์", "ไป(เสียงพิมพ์)ครับ")],
)
def test_extra_tags(lang, tag, text):
    expected = normalize(re.sub(r"[\[(].*[\])]", " ", text), lang)
    assert normalize(text, lang, Policy(extra_tags=[tag])) == expected != normalize(text, lang)


def test_a_tag_may_have_a_timestamp():
    assert normalize("xin [cười 00:12] chào [laughs 1:02:03]", "vi") == "xin chào"


def test_not_fillers():
    policy = Policy(extra_fillers=["á"], not_fillers=["Châu Á"])
    assert normalize("đi châu Á á", "vi", policy) == "đi châu á"


@pytest.mark.parametrize(
    ("lang", "negator", "template"),
    [("vi", "Nỏ", "tui {} biết"), ("th", "บ่", "ผม{}ไป"), ("en", "nae", "i can {} go")],
)
def test_extra_negators(lang, negator, template):
    texts = template.format(negator), template.format("")
    [error] = evaluate(*texts, lang, Policy(extra_negators=[negator])).critical
    assert (error.kind, error.change) == ("negation", "dropped")


@pytest.mark.parametrize(
    ("lang", "reading", "ref", "correct", "incorrect"),
    [
        ("vi", "Pa lét", "giao 5 plt", "giao năm pa lét", "giao năm tấn"),
        ("th", "พาเลท", "ส่ง 5 PLT", "ส่งห้าพาเลท", "ส่งหกพาเลท"),
        ("en", "pallets", "ship 5plt", "ship five pallets", "ship nine pallets"),
    ],
)
def test_units(lang, reading, ref, correct, incorrect):
    policy = Policy(units={"PLT": [reading]})
    result = evaluate(ref, correct, lang, policy)
    assert (result.wer.errors, str(result.entities_by_kind["measure"])) == (0, "1 of 1")
    assert [error.kind for error in evaluate(ref, incorrect, lang, policy).critical] == ["figure"]


@pytest.mark.parametrize(
    "settings",
    [{"case": "no"}, {"extra_fillers": "ờ"}, {"units": ["plt"]}, {"abbreviations": {"KH": "a"}}],
)
def test_a_wrong_type_in_python_names_the_setting(settings):
    with pytest.raises(InputError, match=f"{next(iter(settings))} must be"):
        Policy(**settings)


def test_a_key_can_be_appended_to_the_printed_policy():
    text = Policy().to_toml().replace("extra_tags = []", "") + 'extra_tags = ["gõ"]\n'
    text += '[units]\nplt = ["pa lét"]'
    assert parse_policy(text) == Policy(extra_tags=["gõ"], units={"plt": ["pa lét"]})


def test_a_policy_round_trips_through_its_file(tmp_path):
    policy = Policy(
        case=False,
        extra_fillers=("thì là",),
        equivalents=(('a "b"', "ô kê"),),
        abbreviations={"T.Ư": ["trung ương"]},
        units={"case": ["thùng"]},
    )
    path = tmp_path / "policy.toml"
    path.write_text(policy.to_toml(), "utf-8")
    assert Normalizer("vi", path).policy == policy


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("case = true\nfilers = false", r"policy\.toml.*2.*'filers'.*'fillers'"),
        ('case = "no"', "true or false"),
        ('extra_fillers = "ờ"', "list"),
        ('equivalents = ["a", "b"]', "lists"),
        ("format = 99", "format"),
        ("case =", "TOML"),
        ("format = true", "format"),
        ("extra_negators = [1]", "extra_negators must be a list"),
        ('extra_tags = "gõ phím"', "extra_tags must be a list"),
        ('not_fillers = [""]', "not_fillers must be a list"),
        ('abbreviations = ["KH"]', r"write \[abbreviations]"),
        ('[abbreviations]\nA = ["a"]\nKH = "khách hàng"', r":3: abbreviations must be a table"),
        ("[units]\nplt = []", ":2: units must be a table"),
        ('[units]\nplt = ["pa lét"]\nextra_negators = ["nỏ"]', ":3: .*move it above"),
        ('[units]\nplt = ["pa lét"]\nfillers = false', ":3: .*move it above"),
        ('[abbreviations]\nGĐ = ["giám đốc"]', ":2: .*put the key in quotes"),
    ],
)
def test_a_bad_policy_is_refused(tmp_path, text, message):
    path = tmp_path / "policy.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        Normalizer("vi", path)


def test_an_unknown_preset_is_refused():
    with pytest.raises(InputError, match="default, fixed, raw"):
        Normalizer("vi", "fixd")


def test_the_signature_changes_whenever_a_score_could():
    switches = [name for name, value in vars(Policy()).items() if value is True]
    changes = [
        {},
        {"lang": "th"},
        {"unit": "word"},
        {"collar": 2},
        {"der_collar": 0.25},
        {"terms": ["Lan"]},
        {"terms": ["Minh"]},
        {"policy": Policy(extra_fillers=("thì",))},
        {"policy": Policy(equivalents=(("ok", "ô kê"),))},
        {"policy": Policy(extra_negators=["nỏ"])},
        {"policy": Policy(units={"plt": ["pa lét"]})},
        {"policy": Policy(abbreviations={"KH": ["kế hoạch"]})},
        *({"policy": replace(Policy(), **{name: False})} for name in switches),
    ]
    signatures = {evaluate("a", "a", **{"lang": "vi", **change}).signature for change in changes}
    assert len(signatures) == len(changes)


def test_the_signature_names_its_parts_and_ignores_the_texts():
    signature = evaluate("ก", "ข", "th").signature
    assert signature == evaluate("ค", "ค", "th-TH", Policy()).signature
    assert all(part in signature for part in (__version__, "lang:th", "newmm-safe", "collar:5"))
    assert f"unicode:{unicodedata.unidata_version}" in signature

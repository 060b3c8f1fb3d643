"""The generic languages."""

import json
import random

import num2words
import pytest

from normlang import Policy, Segment, evaluate, normalize
from normlang.languages.generic.data import load_index, load_language_data
from normlang.languages.generic.numbers import NumberReader
from normlang.text.language import find_language
from normlang.text.readings import default

CODES = list(load_index())
BASE_CODES = [code for code in CODES if "-" not in code]


def count_errors(lang, ref, hyp, **options):
    """Return the errors of a row, after checking that a turn has as many."""
    result = evaluate(ref, hyp, lang, **options)
    turns = [[Segment(text, session="s", speaker="a")] for text in (ref, hyp)]
    assert evaluate(*turns, lang, **options).wer == result.wer
    return result.wer.errors


@pytest.mark.parametrize("tag", [*num2words.CONVERTER_CLASSES, "zh", "ja", "lo", "km", "my"])
def test_each_num2words_language_is_available(tag):
    assert not any(character.isdigit() for character in normalize("12 1984 -3 7,5 7.5 25%", tag))


@pytest.mark.parametrize("code", CODES)
def test_different_numbers_have_different_default_readings(code):
    reader = NumberReader(load_language_data(code))
    numbers = {*range(130), *range(100, 2200, 50), *range(1000, 130_000, 1000)}
    for exponent in (6, 9, 12):
        numbers |= {count * 10**exponent + rest for count in (1, 2, 21) for rest in (0, 1, 21_000)}
    readings = {default(reader.read_cardinal(number)) for number in numbers}
    assert len(readings) == len(numbers)


@pytest.mark.parametrize("code", BASE_CODES)
def test_a_changed_digit_is_a_critical_error(code):
    generator = random.Random(code)
    figures = ["7", "20", "105", "1984", "21000", "2.500.000", "1,05", "3.14", "10:30", "25%"]
    figures += ["12 km", "$40", "007", "12.03.2024", "10-20", "4111222233334444555", "1 200"]
    refs, hyps = [], []
    for figure in figures:
        for index, digit in enumerate(figure):
            if digit.isdigit():
                new_digit = generator.choice("0123456789".replace(digit, ""))
                refs.append(f"qx {figure} zq")
                hyps.append(f"qx {figure[:index]}{new_digit}{figure[index + 1 :]} zq")
    result = evaluate(refs, hyps, code, check_script=False)
    critical_pairs = {(error.ref, error.hyp) for error in result.critical}
    assert [pair for pair in zip(refs, hyps, strict=True) if pair not in critical_pairs] == []


@pytest.mark.parametrize("code", BASE_CODES)
def test_normalized_text_is_a_fixed_point_and_a_valid_reading(code):
    texts = ["qx 1984 zq", "25% $40 12 km 5 m", "-1,05 10:30 3.", "A4 E-Mail l'eau XX 0071"]
    normalized = [normalize(text, code) for text in texts]
    assert [normalize(text, code) for text in normalized] == normalized
    assert evaluate(texts + normalized, normalized + texts, code).wer.errors == 0


SAME = """
ar | 21 | واحد و عشرون
tr | 21 | yirmibir
de | im Jahr 1984 | im Jahr neunzehnhundertvierundachtzig
de | 1984 Leute | tausendneunhundertvierundachtzig Leute
de | 2024 | zweitausend vierundzwanzig
de | 1.500 Euro | 1500 €
de | 10 000 Leute | zehntausend Leute
de | 2,5 Millionen | 2.500.000
de | 3,5 % | drei Komma fünf Prozent
de | 1 Mann | ein Mann
de | am 3. Mai | am dritten Mai
de | um 10:30 Uhr | um zehn Uhr dreißig
de | um 10.30 Uhr | um 10:30 Uhr
de | 20-jährige Frau | zwanzigjährige Frau
de | 10-20 km | zehn bis zwanzig Kilometer
de | Äh, die E-Mail [Musik] | die Email
de | ich wo- wollte | ich wollte
de-CH | 1'500.50 | 1500.50
es | 21 años y 200 casas | veintiún años y doscientas casas
es | el siglo XX | el siglo veinte
es | 21.000 | veintiún mil
es-MX | 1,500 | mil quinientos
fr | le 1er mai | le premier mai
fr | 80 % | quatre-vingts pour cent
fr | l’eau à 10h30 | l'eau à dix heures trente
fr | 5 $ | cinq dollars
fr | au XIXe siècle | au 19e siècle
fr-BE | 70 | septante
id | Rp 115.000 | seratus lima belas ribu rupiah
id | abad ke-3 | abad ketiga
de | z.B. 5 | zum Beispiel fünf
de | u. a. hier | unter anderem hier
ru | 53-летний, в 1100 г. н. э. | пятидесятитрехлетний в тысяча сотом году нашей эры
it | 1984 | millenovecentottantaquattro
it | 3% | tre per cento
nl | 25 | vijfentwintig
pl | w 2019 roku | w dwa tysiące dziewiętnastym roku
pt-BR | R$ 2,50 | dois vírgula cinquenta reais
ru | в 1984 году | в тысяча девятьсот восемьдесят четвёртом году
ru | около 25 км | около двадцати пяти километров
ru | 2-й, всё ещё | второй все еще
ru | 1,5 | одна целая пять десятых
ru | 3 млн | 3 000 000
sr | 21 Београд | dvadeset jedan Beograd
tr | %25 IŞIK İyi | yüzde yirmi beş ışık iyi
tr | 21'de | yirmi birde
az | 21000 | iyirmi bir min
ar | ٢٥ | خمسة وعشرين
fa | می\N{ZERO WIDTH NON-JOINER}روم ۲۵ | می روم بیست و پنج
fa | می\N{ZERO WIDTH NON-JOINER}روم | میروم
ar | عَلِمَ أيضاً | علم ايضا
ar | أيضاً | أيضًا
he | שָׁלוֹם | שלום
ko | 할 수 있다 | 할수 있다
bn | ২৫ | পঁচিশ
ko | 1984년 | 천구백팔십사년
ko | 3만 원 | 30,000 원
zh | 2019年 | 二〇一九年
zh | 105个，110个 | 一百零五个一百一十个
zh | 2个 | 两个
zh | 3.5% | 百分之三点五
zh | 3万人 | 30,000人
zh | 1.5亿 | 一亿五千万
zh | 橋下淨空，看著 | 桥下净空看着
ja | １９８４年 | 千九百八十四年
ja | 1万5000円 | 15,000円
ja | ｶﾞｽ 5% | ガス五パーセント
lo | ນ້ຳໜັກ | ນໍ້າຫນັກ
lo | ໒໑ ຄົນ | ຊາວເອັດຄົນ
lo | ດີຫຼາຍໆ | ດີຫລາຍຫລາຍ
lo | ເເມ່ | ແມ່
km | ២៥ | ម្ភៃប្រាំ
my | ၂၅ | နှစ်ဆယ့်ငါး
"""
DIFFERENT = """
de | 1,500 | 1.500
de | -5 | 5
de | 1,05 | 1,5
de | 5 km | 5 kg
de | Ein- und Ausgang | und Ausgang
de | schon | schön
tr | 1,05 | bir virgül beş
az | 21000 | iyirmi min
bn | কাল | কল
te | కాలం | కలం
ar | عَلِمَ | عُلِمَ
ar | أن | إن
ko | 할 수 있다 | 할 수 없다
lo | ມ້າ | ມາ
ja | カス | ガス
zh | 105 | 一百五
zh | 3万 | 3千
"""


def parse_cases(text):
    return [line.split(" | ") for line in text.strip().splitlines()]


@pytest.mark.parametrize(("lang", "first", "second"), parse_cases(SAME))
def test_two_spellings_of_the_same_speech_match(lang, first, second):
    assert count_errors(lang, first, second) == count_errors(lang, second, first) == 0


@pytest.mark.parametrize(("lang", "first", "second"), parse_cases(DIFFERENT))
def test_different_speech_costs_an_error(lang, first, second):
    assert count_errors(lang, first, second) > 0
    assert count_errors(lang, second, first) > 0


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "expected"),
    [
        ("de", "das ist nicht gut", "das ist gut", ["negation"]),
        ("de", "das ist kein Problem", "das ist keine Problem", []),
        ("es", "sin embargo vino", "embargo vino", []),
        ("es", "hay veinte casas", "hay treinta casas", ["figure"]),
        ("es", "hay una casa", "hay la casa", []),
        ("id", "ada 20 orang", "ada dua puluh lima orang", ["figure"]),
        ("ru", "до 5 км", "до пяти килограммов", ["figure"]),
        ("ru", "было два дома", "было две дома", []),
        ("ko", "나는 안 간다", "나는 간다", ["negation"]),
        ("ko", "나는 안 간다", "나는 안간다", []),
        ("zh", "我不去", "我去", ["negation"]),
        ("zh", "不过很好", "过很好", []),
        ("zh", "有二十五个人", "有三十五个人", ["figure"]),
        ("lo", "ຂ້ອຍບໍ່ໄປ", "ຂ້ອຍໄປ", ["negation"]),
    ],
)
def test_critical_errors(lang, ref, hyp, expected):
    assert [error.kind for error in evaluate(ref, hyp, lang).critical] == expected


@pytest.mark.parametrize("code", ["zh", "ja", "lo", "km", "my"])
def test_a_script_without_spaces_leads_with_cer(code):
    assert evaluate("1", "1", code).headline == "cer"
    assert "words" in find_language(code).unmeasured


def test_a_policy_extends_a_generic_language():
    policy = Policy(units={"Pal": ["Paletten"]}, extra_negators=["nix"])
    assert count_errors("de", "5 Pal", "fünf Paletten", policy=policy) == 0
    assert len(evaluate("da geht nix", "da geht", "de", policy).critical) == 1


@pytest.mark.parametrize("code", ["en", "de", "id", "ja", "ru", "zh"])
def test_the_mean_fleurs_rate_is_near_the_published_one(public, code):
    directory = public / f"fleurs-{code}"

    def read_texts(path):
        rows = map(json.loads, path.read_text("utf-8").splitlines())
        return {row["id"]: row["text"] for row in rows}

    refs, total, published_total = read_texts(directory / "ref.jsonl"), 0, 0
    for system, rates in json.loads((directory / "published.json").read_text()).items():
        result = evaluate(refs, read_texts(directory / "systems" / f"{system}.jsonl"), code)
        total += getattr(result, result.headline).rate
        published_total += rates[result.headline]
    assert total <= 1.1 * published_total

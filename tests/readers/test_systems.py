"""The reference and several systems in one file, as teams lay them out."""

import pytest

import normlang
from normlang.errors import InputError
from normlang.readers import ReadOptions, read, read_inputs

REFERENCE = ["tôi không đồng ý", "họp lúc tám giờ"]
GOOGLE = ["tôi đồng ý", "họp lúc 8h"]
AZURE = ["tôi không đồng ý nhé", "họp lúc tám giờ"]
IDS = ["u1", "u2"]
EXPECTED = {"Google": GOOGLE, "Azure": AZURE}


def make_rows(header, *columns):
    return [header, *map(list, zip(*columns, strict=True))]


def get_systems(*paths, **options):
    reference, systems = read_inputs(paths[0], paths[1:], ReadOptions(**options))
    assert reference.texts == REFERENCE
    return {system.name: system.texts for system in systems}


LAYOUTS = {
    "column for each": {
        "a": make_rows(["id", "ref", "Google", "Azure"], IDS, REFERENCE, GOOGLE, AZURE)
    },
    "sheet for each": {
        "Tổng hợp": [["Vendor", "WER"], ["Google", 0.1]],
        "Google": make_rows(["id", "text"], IDS, GOOGLE),
        "Bản chuẩn": make_rows(["id", "text"], IDS, REFERENCE),
        "Azure": make_rows(["id", "Azure"], IDS, AZURE),
    },
    "sheets without ids": {
        "Reference": make_rows(["text"], REFERENCE),
        "Google": make_rows(["text"], GOOGLE),
        "Azure": make_rows(["text"], AZURE),
    },
    "reference on every sheet": {
        "Google": make_rows(["id", "reference", "hypothesis"], IDS, REFERENCE, GOOGLE),
        "Azure": make_rows(["id", "reference", "text"], IDS, REFERENCE, AZURE),
    },
    "column and sheet": {
        "data": make_rows(["id", "reference", "Google"], IDS, REFERENCE, GOOGLE),
        "Azure": make_rows(["id", "text"], IDS, AZURE),
    },
    "vendor column": {
        "a": make_rows(
            ["Mã câu", "Nhà cung cấp", "Bản chuẩn", "Kết quả ASR"],
            IDS * 2,
            ["Google", "google", "Azure", "Azure"],
            REFERENCE * 2,
            GOOGLE + AZURE,
        )
    },
    "vendor column without ids": {
        "a": make_rows(
            ["model", "ref", "hyp"], ["Google"] * 2 + ["Azure"] * 2, REFERENCE * 2, GOOGLE + AZURE
        )
    },
    "reference as a vendor": {
        "a": make_rows(
            ["id", "system", "text"],
            IDS * 3,
            ["Google"] * 2 + ["human"] * 2 + ["Azure"] * 2,
            GOOGLE + REFERENCE + AZURE,
        )
    },
    "vendors above metrics": {
        "a": [
            ["ID", "Reference", "Google", None, "Azure", None],
            *make_rows(
                [None, None, "Text", "WER", "Text", "WER"],
                *(IDS, REFERENCE, GOOGLE, [0.25, 0], AZURE, [0.25, 0]),
            ),
        ]
    },
    "vendors above the header": {
        "a": [
            ["Đánh giá quý 1"],
            [None, None, "Google", "Google", "Azure", "Azure"],
            *make_rows(
                ["id", "ref", "hyp", "note", "hyp", "note"],
                *(IDS, REFERENCE, GOOGLE, ["x", ""], AZURE, ["", ""]),
            ),
        ]
    },
    "heading above vendors": {
        "a": [
            ["STT", "Bản chuẩn", "Kết quả nhận dạng", None],
            *make_rows([None, None, "Google", "Azure"], [1, 2], REFERENCE, GOOGLE, AZURE),
        ]
    },
    "row of totals": {
        "a": [
            *make_rows(
                ["id", "ref", "Google", "Azure", "WER"], IDS, REFERENCE, GOOGLE, AZURE, [1, 0]
            ),
            [None, None, None, None, 0.5],
        ]
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_systems(layout, save_workbook):
    path = save_workbook(LAYOUTS[layout])
    assert get_systems(path) == get_systems(path, path) == EXPECTED
    assert read(path).texts == REFERENCE


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_system_is_selected_by_its_name(layout, save_workbook):
    """A study file lists each system in this way."""
    path = save_workbook(LAYOUTS[layout])
    for name, texts in EXPECTED.items():
        assert get_systems(path, hyp_columns=(name,)) == {name: texts}
        assert read(path, ReadOptions(hyp_columns=(name,)).for_hypotheses()).texts == texts


@pytest.mark.parametrize("layout", LAYOUTS)
def test_hypothesis_file_never_yields_its_copy_of_the_reference(layout, save, save_workbook):
    assert (
        get_systems(save("ref.txt", "\n".join(REFERENCE)), save_workbook(LAYOUTS[layout]))
        == EXPECTED
    )


def test_unclear_sheets_are_refused_until_one_is_the_reference(save_workbook):
    sheets = {"Mai": REFERENCE, **EXPECTED}
    path = save_workbook({name: make_rows(["id", "text"], IDS, sheets[name]) for name in sheets})
    with pytest.raises(InputError, match="--sheet with one of 'Mai', 'Google', 'Azure'"):
        read_inputs(path)
    assert get_systems(path, sheet="Mai") == get_systems(path, path, sheet="Mai") == EXPECTED
    assert get_systems(path, sheet="Mai", hyp_columns=("Azure",)) == {"Azure": AZURE}


def test_sheet_with_an_unknown_text_column_is_refused_until_it_is_named(save_workbook):
    sheets = {
        "Reference": make_rows(["id", "text"], IDS, REFERENCE),
        "Vùng miền": make_rows(["id", "Giọng"], IDS, ["Bắc", "Nam"]),
        "Google": make_rows(["id", "Kết quả"], IDS, GOOGLE),
        "Azure": make_rows(["id", "Kết quả"], IDS, AZURE),
    }
    path = save_workbook(sheets)
    with pytest.raises(InputError, match="--hyp-column with one of 'id', 'Kết quả'"):
        read_inputs(path)
    assert get_systems(path, hyp_columns=("Kết quả",)) == EXPECTED


def test_sheets_of_different_utterances_are_no_systems(save, save_workbook):
    path = save_workbook(
        {
            "Bắc": make_rows(["id", "ref", "hyp"], IDS, REFERENCE, GOOGLE),
            "Nam": make_rows(["id", "ref", "hyp"], ["u3", "u4"], REFERENCE, AZURE),
        }
    )
    for paths in ([path], [save("ref.txt", "\n".join(REFERENCE)), path]):
        with pytest.raises(InputError, match="--sheet with one of 'Bắc', 'Nam'"):
            get_systems(*paths)
        assert list(get_systems(*paths, sheet="Nam").values()) == [AZURE]


def test_copies_of_the_reference_must_agree(save_workbook):
    sheets = {
        "Google": make_rows(["id", "ref", "hyp"], IDS, REFERENCE, GOOGLE),
        "Azure": make_rows(["id", "ref", "hyp"], IDS, AZURE, AZURE),
    }
    path = save_workbook(sheets)
    with pytest.raises(InputError, match=r"book.xlsx:2: the reference for 'Azure' differs"):
        read_inputs(path)
    assert get_systems(path, sheet="Google") == {"hyp": GOOGLE}


def test_merged_reference_serves_the_row_of_each_vendor(save_workbook):
    rows = [["id", "ref", "vendor", "hyp"]]
    for row_id, reference, google, azure in zip(IDS, REFERENCE, GOOGLE, AZURE, strict=True):
        rows += [[row_id, reference, "Google", google], [None, None, "Azure", azure]]
    path = save_workbook({"a": rows}, merged=["A2:A3", "B2:B3", "A4:A5", "B4:B5"])
    assert get_systems(path) == EXPECTED


def test_model_column_of_different_utterances_is_a_field(save):
    path = save("a.csv", "id,model,ref,hyp\nu1,iPhone,một,một\nu2,Pixel,hai,ba\n")
    reference, [system] = read_inputs(path)
    assert (reference.segments[1].fields, system.texts) == ({"model": "Pixel"}, ["một", "ba"])


def test_column_for_each_speaker_gives_an_utterance_for_each(save):
    text = (
        "Mã,Bản chuẩn,,FPT,\n,Nhân viên,Khách hàng,Khách hàng,Nhân viên,Ghi chú\n"
        "c1,dạ em nghe,anh cần hỏi,anh cần gọi,dạ em nghe,ồn\n"
    )
    reference, [system] = read_inputs(save("a.csv", text))
    assert [(s.id, s.speaker) for s in reference.segments][1] == ("c1:Khách hàng", "Khách hàng")
    assert (system.name, system.texts) == ("FPT", ["dạ em nghe", "anh cần gọi"])


@pytest.mark.parametrize("options", [{}, {"text_column": "vendor"}])
def test_column_is_never_scored_against_itself(options, save):
    path = save("a.csv", "id,reference,vendor\nu1,xin chào anh,xin cháo anh\n")
    column = options.get("text_column", "reference")
    for hyp_paths in ([], [path]):
        with pytest.raises(InputError, match="also the reference"):
            read_inputs(path, hyp_paths, ReadOptions(hyp_columns=(column,), **options))


def test_sheet_is_never_scored_against_itself(save_workbook):
    path = save_workbook({"Mai": make_rows(["id", "text"], IDS, REFERENCE)})
    with pytest.raises(InputError, match="no hypothesis was given"):
        read_inputs(path, [path], ReadOptions(sheet="Mai"))
    path = save_workbook(LAYOUTS["sheet for each"])
    with pytest.raises(InputError, match="--hyp-column with one of 'Google', 'Azure'"):
        read_inputs(path, [], ReadOptions(hyp_columns=("Bản chuẩn",)))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "id,ref 1,ref 2\nu1,mật khẩu wifi là 25 nhé anh,mật khẩu oai phai là 25 nha anh\n",
        ),
        (
            "a.csv",
            "text,alternative\nmật khẩu wifi là 25 nhé anh,mật khẩu oai phai là 25 nha anh\n",
        ),
        (
            "a.jsonl",
            '{"id": 1, "text": ["mật khẩu wifi là 25 nhé anh", "mật khẩu oai phai là 25 nha anh"]}',
        ),
        ("a.txt", "mật khẩu { wifi / oai phai } là 25 {nhé/nha} anh\n"),
        ("a.txt", "utt_1 mật khẩu { wifi / oai phai } là 25 { nhé / nha } anh\n"),
        ("a.txt", "Speaker 1: mật khẩu { wifi / oai phai } là 25 { nhé / nha } anh\n"),
        ("a.srt", "1\n0:0:1,0 --> 0:0:2,0\nmật khẩu { wifi / oai phai } là 25 { nhé / nha } anh\n"),
        ("calls/a.txt", "mật khẩu { wifi / oai phai }\nlà 25 { nhé / nha } anh\n"),
    ],
)
def test_any_listed_reference_is_accepted(name, text, save):
    path = save(name, text)
    reference = read(path.parent if "/" in name else path)
    for hypothesis, expected in [
        ("mật khẩu wifi là hai lăm nhé anh", 0),
        ("mật khẩu oai phai là hai lăm nha anh", 0),
        ("mật khẩu oai phai là hai lăm nha em", 1),
    ]:
        assert normlang.evaluate(reference, [hypothesis], lang="vi").wer.errors == expected


@pytest.mark.parametrize(
    ("references", "hypothesis", "expected"),
    [
        (["không tôi đi", "tôi đi không"], "tôi đi", 1),
        (["tôi đi", "tôi đi nhé", "dạ tôi đi"], "dạ tôi đi", 0),
        (["tôi đi", "tôi đi nhé", "dạ tôi đi"], "tôi đi nhé", 0),
        (["dạ tôi đi", "tôi đi"], "tôi đi", 0),
        (["hai mươi lăm người", "hai mươi sáu người"], "26 người", 0),
        (["giá 25 nghìn đồng", "giá 35 nghìn đồng"], "giá 35.000đ", 0),
    ],
)
def test_differences_between_references(references, hypothesis, expected, load):
    reference = load("a.json", [{"id": "u1", "text": references}])
    assert normlang.evaluate(reference, [hypothesis], lang="vi").wer.errors == expected


def test_hypothesis_has_no_alternations(load):
    assert load("a.txt", "{ a / b }\n", side="hyp").texts == ["{ a / b }"]
    with pytest.raises(InputError, match="keep the one to score"):
        load("a.json", [{"id": "u1", "text": ["a", "b"]}], side="hyp")


@pytest.mark.parametrize("totals", [",Trung bình,0.5\n", "Total,,\nAverage:,,12%\n"])
def test_rows_of_totals_are_not_scored(totals, save):
    ref, _ = read_inputs(save("a.csv", f"id,reference,hypothesis\n1,Tổng cộng,5\n{totals}"))
    assert ref.texts == ["Tổng cộng"]


def test_a_normalized_copy_of_the_reference_is_no_system(save):
    path = save("a.csv", "id,sentence,normalized_sentence,pred\nu1,Xin chào,xin chào,xin cháo\n")
    assert [system.name for system in read_inputs(path)[1]] == ["pred"]

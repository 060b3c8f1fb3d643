"""Disfluencies, colloquial spellings, typing variants, control tokens and wildcards."""

import pytest

from normlang import Policy, evaluate, normalize
from normlang.languages.th.names import draft_terms

EQUIVALENT = [
    ("vi", "thì à bên em cũng có nhiều mẫu", "thì bên em cũng có nhiều mẫu"),
    ("vi", "kế hoạch của mình á, thì đã chốt", "kế hoạch của mình thì đã chốt"),
    ("vi", "từ lúc hết giờ làm", "từ lúc ơ hết giờ làm"),
    ("vi", "thì à bên em", "thì ơ bên em"),
    ("vi", "Bên em, ơ, có hai mẫu.", "bên em có hai mẫu"),
    ("vi", "cái a chương trình này", "cái chương trình này"),
    ("vi", "Anh đi à? Em tưởng anh ở nhà.", "anh đi à em tưởng anh ở nhà"),
    ("vi", "mình giữ cái cái cách làm đó", "mình giữ cái cách làm đó"),
    ("vi", "mình giữ cái cái cái cách làm đó", "mình giữ cái cái cách làm đó"),
    ("vi", "mình giữ cái ờ cái cách làm đó", "mình giữ cái cách làm đó"),
    ("vi", "mình giữ cái à cái cách làm đó", "mình giữ cái cách làm đó"),
    ("vi", "để em xem lại", "để để em xem lại"),
    ("vi", "Tôi, tôi không biết.", "tôi không biết"),
    ("vi", "Em sẽ... em sẽ gọi lại.", "em sẽ gọi lại"),
    ("vi", "anh có có muốn đổi không", "anh có muốn đổi không"),
    ("vi", "Em gửi ng- ngày mai.", "em gửi ngày mai"),
    ("vi", "Em gửi ng- ngày mai.", "em gửi ng ngày mai"),
    ("vi", "Em gử- em gửi ngày mai.", "em gửi ngày mai"),
    ("vi", "t-tôi không biết", "tôi không biết"),
    ("vi", "xin chào", "<|vi|><|transcribe|> xin chào<|endoftext|>"),
    ("vi", "xin chào các bạn", "language Vietnamese<asr_text>Xin chào các bạn."),
    ("vi", "xin chào các bạn", "<s> Xin chào <#s> các bạn. <vi-VN></s>"),
    ("vi", "xin chào", "[_BEG_] <|0.00|>xin chào[_TT_150]"),
    ("vi", "Khách nói [nói chồng] rồi [không rõ 00:12] cúp máy.", "khách nói rồi cúp máy"),
    ("vi", "Khách nói [không nghe rõ 00:12 - 00:15] cúp máy.", "khách nói cúp máy"),
    ("vi", "Tôi nghĩ [không rõ] chiều họp.", "tôi nghĩ là chắc chiều họp"),
    ("vi", "Số thẻ là [REDACTED] ạ.", "số thẻ là bốn năm sáu bảy ạ"),
    ("vi", "tên em là [PERSON_NAME_1] ạ", "tên em là lan anh ạ"),
    ("vi", "tôi nghĩ xxx chiều họp", "tôi nghĩ là chiều họp"),
    ("vi", "tôi nghĩ (( )) chiều họp", "tôi nghĩ là chiều họp"),
    ("vi", "Dạ thì, à, đơn của chị đang giao.", "dạ thì đơn của chị đang giao"),
    ("vi", "cái này á là hàng mới về", "cái này là hàng mới về"),
    ("vi", "Em nghĩ là ờ ơ mình nên đợi.", "em nghĩ là mình nên đợi"),
    ("vi", "chúng ta sẽ ư bàn tiếp", "chúng ta sẽ bàn tiếp"),
    ("vi", "nếu nếu mà anh cần thì thì cứ gọi", "nếu mà anh cần thì cứ gọi"),
    ("vi", "hôm qua tôi tôi có gọi rồi", "hôm qua tôi có gọi rồi"),
    ("vi", "em gửi cho cho chị bản mới", "em gửi cho chị bản mới"),
    ("vi", "hàng đang ở ở kho", "hàng đang ở kho"),
    ("vi", "nó nằm trong trong hợp đồng", "nó nằm trong hợp đồng"),
    ("vi", "đi với với khách hàng", "đi với khách hàng"),
    ("vi", "sản phẩm này này rất tốt", "sản phẩm này rất tốt"),
    ("vi", "Chuyển kh- khoản giúp em.", "chuyển khoản giúp em"),
    ("vi", "Hợp đ-- hợp đồng ký rồi.", "hợp đồng ký rồi"),
    ("vi", "Anh Tr- Trung nghe máy.", "anh trung nghe máy"),
    ("vi", "Địa chỉ là [inaudible 00:03:12] quận ba.", "địa chỉ là mười hai lê lợi quận ba"),
    ("vi", "Tên tôi là <unk> nhé.", "tên tôi là hùng nhé"),
    ("vi", "Mã là **** ạ.", "mã là một hai ba bốn ạ"),
    ("vi", "Anh (không nghe rõ) rồi về.", "anh ăn cơm rồi về"),
    ("vi", "alo em nghe ạ", "<|0.00|> Alo, em nghe ạ.<|2.40|>"),
    ("vi", "cảm ơn anh", "<pad><pad> cảm ơn anh </s>"),
    ("th", "มีอีกคนนึง", "มีอีกคนหนึ่ง"),
    ("th", "รอนิดนึงนะ", "รอนิดหนึ่งนะ"),
    ("th", "ทำอย่างงี้ไม่ได้", "ทำอย่างนี้ไม่ได้"),
    ("th", "ไว้คราวหน้าละกัน", "ไว้คราวหน้าแล้วกัน"),
    ("th", "เค้าบอกว่าจะมา", "เขาบอกว่าจะมา"),
    ("th", "จริงหรอ", "จริงเหรอ"),
    ("th", "ทำยังไงดี", "ทำอย่างไรดี"),
    ("th", "คือเอ่อเราต้องคุยกัน", "คือเออเราต้องคุยกัน"),
    ("th", "อะโอเคเริ่มเลย", "โอเคเริ่มเลย"),
    ("th", "ผม อือ ยังไม่แน่ใจ", "ผมยังไม่แน่ใจ"),
    ("th", "คือถ้าถ้าทำแบบนั้น", "คือถ้าทำแบบนั้น"),
    ("th", "คือถ้า เอ่อ ถ้าทำแบบนั้น", "คือถ้าทำแบบนั้น"),
    ("th", "อยู่ในห้องประชุม", "อยู่ในในห้องประชุม"),
    ("th", "ผม ผม ไม่ทราบ", "ผมไม่ทราบ"),
    ("th", "มันมีมันมีปัญหา", "มันมีปัญหา"),
    ("th", "คนที่ที่มาเมื่อวาน", "คนที่มาเมื่อวาน"),
    ("th", "พรุ่งนี้มีปร- ประชุม", "พรุ่งนี้มีประชุม"),
    ("th", "ไปโรง- โรงพยาบาล", "ไปโรงพยาบาล"),
    ("th", "ผมจะ ส- ส่งให้", "ผมจะส่งให้"),
    ("th", "ขอเบอ- เบอร์โทร", "ขอเบอร์โทร"),
    ("th", "ผมคิดว่า [ฟังไม่ชัด] ต้องประชุม", "ผมคิดว่าน่าจะต้องประชุม"),
    ("th", "สวัสดี", "language Thai<asr_text>สวัสดี<th-TH>"),
    ("th", "ไปวัดนาคา", "ไปวัดนๅคา"),
    ("th", "ได้ค่ะ", "ได้คะ่"),
    ("th", "กินข้าว", "่กินข้าว"),
    ("th", "กินข้าว", "กินข่้าว"),
    ("th", "ราคาดี", "รๅคๅดี"),
    ("th", "ขอเวลาแป๊บนึงนะ", "ขอเวลาแป๊บหนึ่งนะ"),
    ("th", "จะเอายังงี้รึเปล่า", "จะเอาอย่างนี้หรือเปล่า"),
    ("th", "ชั้นไม่รู้", "ฉันไม่รู้"),
    ("th", "เอาอันไหนดีล่ะ", "เอาอันไหนดีหละ"),
    ("th", "ไปด้วยกันมั้ยคับ", "ไปด้วยกันไหมครับ"),
    ("th", "ขอดูอีกซักรอบ", "ขอดูอีกสักรอบ"),
    ("th", "ราคามันก็เออประมาณนี้", "ราคามันก็ประมาณนี้"),
    ("th", "เรื่องนี้อะผมว่าต้องรอ", "เรื่องนี้ผมว่าต้องรอ"),
    ("th", "อ้า เดี๋ยวเช็กให้ค่ะ", "เดี๋ยวเช็กให้ค่ะ"),
    ("th", "แต่แต่ว่าเรายังไม่ได้จ่าย", "แต่ว่าเรายังไม่ได้จ่าย"),
    ("th", "พรุ่งนี้เราเราจะส่งให้", "พรุ่งนี้เราจะส่งให้"),
    ("th", "เอกสารของของลูกค้า", "เอกสารของลูกค้า"),
    ("th", "บ้านที่ที่ผมซื้อ", "บ้านที่ผมซื้อ"),
    ("th", "ขอใบเส- ใบเสร็จด้วย", "ขอใบเสร็จด้วย"),
    ("th", "เลขบัญชี [REDACTED] ค่ะ", "เลขบัญชีหนึ่งสองสามสี่ค่ะ"),
    ("th", "เขาบอกว่า (ไม่ชัด 01:15) แล้ววางสาย", "เขาบอกว่าไม่สะดวกแล้ววางสาย"),
    ("th", "นํ้าดื่ม", "น้ำดื่ม"),
    ("th", "สวัสดีค่ะ", "<|th|>สวัสดีค่่ะ<|endoftext|>"),
]
DIFFERENT = [
    ("th", "ที่ที่นกร้อง", "ที่นกร้อง"),
    ("th", "เอ้าไปกัน", "เไปกัน"),
    ("vi", "Anh đi à? Em tưởng anh ở nhà.", "anh đi em tưởng anh ở nhà"),
    ("vi", "chưa nhận được à anh", "chưa nhận được anh"),
    ("vi", "các nước châu á đang phát triển", "các nước châu đang phát triển"),
    ("vi", "cô ấy là á hậu năm ngoái", "cô ấy là hậu năm ngoái"),
    ("vi", "uống vitamin a mỗi ngày", "uống vitamin mỗi ngày"),
    ("vi", "đáp án là a chứ", "đáp án là chứ"),
    ("vi", "thì à bên em", "thì là bên em"),
    ("vi", "Anh gọi cho em, em trả lời ngay.", "anh gọi cho em trả lời ngay"),
    ("vi", "Tôi thích nó. Nó đẹp.", "tôi thích nó đẹp"),
    ("vi", "thiết bị bị hỏng", "thiết bị hỏng"),
    ("vi", "Cứ đi từ từ thôi.", "cứ đi từ thôi"),
    ("vi", "mã là bảy bảy hai", "mã là bảy hai"),
    ("vi", "giữ cái cái cách đó", "giữ cách đó"),
    ("vi", "kinh tế- xã hội", "kinh xã hội"),
    ("vi", "chờ ba- bảy ngày", "chờ bảy ngày"),
    ("vi", "ghi rõ (địa chỉ) nhé", "ghi rõ nhé"),
    ("vi", "Tôi nghĩ [không rõ] chiều họp.", "tôi nghĩ là chắc chiều học"),
    ("vi", "tôi nghĩ là chiều họp", "tôi nghĩ <unk> chiều họp"),
    ("vi", "Người người đi hội.", "người đi hội"),
    ("vi", "Không không, em không lấy.", "không em lấy"),
    ("vi", "Đội Đông Á thắng trận.", "đội đông thắng trận"),
    ("vi", "Mai anh đi à, sao không báo?", "mai anh đi sao không báo"),
    ("vi", "Tôi hỏi anh, anh không nói.", "tôi hỏi anh không nói"),
    ("th", "ต้องคำนึงถึงราคา", "ต้องคำหนึ่งถึงราคา"),
    ("th", "ส่งเค้าโครงมา", "ส่งเขาโครงมา"),
    ("th", "ราคา 101 บาท", "ราคาร้อยนึงบาท"),
    ("th", "กิน อะ ไร ดี", "กินไรดี"),
    ("th", "ช่วยอ้าปากหน่อย", "ช่วยปากหน่อย"),
    ("th", "เออ", ""),
    ("th", "ไปที่ที่เงียบ", "ไปที่เงียบ"),
    ("th", "ผมถามเขา เขาไม่ตอบ", "ผมถามเขาไม่ตอบ"),
    ("th", "เดินช้าช้าหน่อย", "เดินช้าหน่อย"),
    ("th", "มันๆดีนะ", "มันดีนะ"),
    ("th", "เชียงราย-ยะลา", "เชียงรายะลา"),
    ("th", "เด็กเด็กชอบมาก", "เด็กชอบมาก"),
    ("th", "รหัสห้าห้าสอง", "รหัสห้าสอง"),
    ("th", "อยู่ชั้นสอง", "อยู่ฉันสอง"),
    ("th", "ซักผ้าก่อน", "สักผ้าก่อน"),
]


def count_errors(ref, hyp, lang, policy="default"):
    return evaluate([ref], [hyp], lang, policy, check_script=False).wer.errors


@pytest.mark.parametrize(("lang", "ref", "hyp"), EQUIVALENT)
def test_a_convention_costs_no_error(lang, ref, hyp):
    assert count_errors(ref, hyp, lang) == 0


@pytest.mark.parametrize(("lang", "ref", "hyp"), DIFFERENT)
def test_a_similar_ordinary_word_is_an_error(lang, ref, hyp):
    assert count_errors(ref, hyp, lang) > 0


@pytest.mark.parametrize(
    ("switch", "lang", "ref", "hyp"),
    [
        ("fillers", "vi", "thì à bên em", "thì bên em"),
        ("fillers", "vi", "giữ cái cái cách đó", "giữ cái cách đó"),
        ("fillers", "vi", "gửi ng- ngày mai", "gửi ngày mai"),
        ("fillers", "th", "คือถ้าถ้าทำ", "คือถ้าทำ"),
        ("spelling", "th", "อีกคนนึง", "อีกคนหนึ่ง"),
        ("repair", "th", "ราคาดี", "รๅคๅดี"),
        ("tags", "vi", "xin chào", "<s> xin chào"),
        ("tags", "en", "call [inaudible] now", "call him now"),
    ],
)
def test_each_step_belongs_to_a_switch(switch, lang, ref, hyp):
    assert count_errors(ref, hyp, lang) == 0
    assert count_errors(ref, hyp, lang, Policy(**{switch: False})) > 0


def test_normalize_keeps_an_optional_word_and_drops_a_fragment():
    assert normalize("Thì à, cái cái ng- ngày đó", "vi") == "thì à cái cái ngày đó"


def test_thai_draft_terms_exclude_ordinary_words():
    texts = ["ส่ง Email and report หา Oliver Sacks", "เอ่อ อัพเดทแล้วมากกก", "ซื้อจากลาซาด้า"]
    assert list(draft_terms(texts)) == ["Oliver Sacks", "ลาซาด้า"]

import re
import subprocess
import sys

import pytest

from wikifold.language.detect import language_of
from wikifold.language.people import is_given_name, without_honorific
from wikifold.language.sentences import sentences
from wikifold.language.stems import WordList, stem
from wikifold.language.vocabulary import languages, written
from wikifold.language.words import terms, tokens

TEXTS = {
    "en": ("We moved the kilns to the north yard.", "kiln"),
    "de": ("Wir haben die Öfen in den Hof gebracht und sie sind warm.", "Öfen"),
    "es": ("Llevamos los hornos al patio y están calientes.", "horno"),
    "fr": ("Nous avons déplacé les fours dans l'atelier.", "ateliers"),
    "ru": ("Мы перенесли печи на новый склад.", "склада"),
    "ja": ("新倉庫移転計画を承認した。", "倉庫"),
    "zh": ("我们已经完成仓库的搬迁。", "仓库"),
    "ko": ("우리는 창고를 옮겼습니다.", "창고에서"),
}


@pytest.mark.parametrize("code", TEXTS)
def test_a_text_has_a_language_and_shares_a_term_with_its_topic(code):
    text, topic = TEXTS[code]
    assert language_of(text) == code
    assert set(terms(text, code)) & set(terms(topic, code))


@pytest.mark.parametrize("text", ["", "12 34", "Siirsimme uunit uuteen varastoon", "हमने गोदाम बदला"])
def test_no_language_fits(text):
    assert language_of(text) == ""


def test_a_script_with_no_data_still_has_terms():
    assert "गोदाम" in terms("हमने गोदाम बदला")
    assert set(terms("ย้ายคลังสินค้าแล้ว")) >= set(terms("คลัง")) > set()


def test_a_stop_word_of_another_language_stays_a_term():
    assert terms("AI car war") == ["ai", "car", "war"]
    assert terms("war", "de") == []


def test_stems_join_forms_and_spellings_but_not_other_words():
    assert (stem("planned"), stem("organised"), stem("colours")) == ("plan", stem("organizes"), "color")
    assert len({stem(word) for word in ("plan", "plane", "car", "care", "four", "for")}) == 6


@pytest.mark.parametrize("code", languages())
def test_each_language_names_a_stemmer_and_a_script_that_exist(code):
    assert stem("kilns", code)
    assert not re.fullmatch(written("language.script", code), "kilns")


def test_one_stemmer_loads_without_the_others():
    program = "import sys, wikifold.language.words as w; w.stem('a'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert len(re.findall(r"\w+_stemmer", loaded.stdout)) == 1


@pytest.mark.parametrize(
    "first",
    [
        "Ask [[St. Ives. Kilns]] today.",
        "Am 3. März kam Dr. Ek.",
        "See no. 4 of Orvo Inc. Europe.",
        "窯が割れた。",
    ],
)
def test_sentences(first):
    assert sentences(f"{first} It is hot.") == [first, "It is hot."]


@pytest.mark.parametrize(
    ("name", "bare"),
    [
        ("Prof. Dr. Ana Voss MBE", "Ana Voss"),
        ("Dr Voss", "Dr Voss"),
        ("森川さん", "森川"),
        ("王丽君", "王丽君"),
    ],
)
def test_honorifics(name, bare):
    assert without_honorific(name) == bare


def test_given_names_in_any_case():
    assert [is_given_name(word) for word in ("Robert", "JOSÉ", "kofi", "Kiln")] == [True, True, True, False]


def test_a_word_list_finds_each_of_its_words_by_the_stem():
    entries = (text for code in languages().values() for part in code.values() for text in part.values())
    words = {*tokens(" ".join(entries)), "dying", "skies", "colourful", "ёлки"}
    listed = WordList(words)
    assert [word for word in words if word not in listed.with_stem(stem(word))] == []
    assert WordList(["plans", "planning", "planes"]).with_stem("plan") == ["planning", "plans"]

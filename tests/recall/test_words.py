"""How text becomes search terms."""

import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aether.mind.recall import words
from aether.mind.recall.text import stored_terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("keys", "The KEY!"),
        ("stole", "stealing"),
        ("Mara’s", "mara"),
        ("“Mara's”,", "mara"),
        ("3rd", "3"),
        ("CAFÉ", "cafe"),
        ("Straße", "STRASSE"),
        ("Søren", "soren"),
        ("КЛЮЧИ", "ключом"),
        ("ёлка", "елки"),
        ("ｋｅｙ", "key"),
        ("ΟΔΌΣ", "οδος"),
    ],
)
def test_forms_of_a_word_give_the_same_term(one: str, other: str) -> None:
    assert words(one) == words(other) != ()


@pytest.mark.parametrize("text", ["Zoë’s résumé", "Чайный сервиз", "열쇠", "カギ"])
def test_composed_and_decomposed_text_agree(text: str) -> None:
    assert words(unicodedata.normalize("NFD", text)) == words(unicodedata.normalize("NFC", text)) != ()


@pytest.mark.parametrize("text", ["", " ?! ", "Where was it?", "I don't", "it's", "где это было", "在哪里"])
def test_stop_words_and_punctuation_give_no_terms(text: str) -> None:
    assert words(text) == ()


def test_a_will_is_not_a_stop_word() -> None:
    assert words("the will") == ("will",)


def test_unspaced_scripts_give_pairs_of_characters() -> None:
    assert words("图书馆") == ("图书", "书馆")


def test_vowel_signs_do_not_break_a_word() -> None:
    assert words("किताब") == ("किताब",)


@given(st.text())
def test_any_text_is_stored_under_the_terms_that_ask_for_it(text: str) -> None:
    assert set(words(text)) <= stored_terms(text)


def test_importing_aether_loads_neither_numpy_nor_the_stemmer() -> None:
    program = "import sys, aether, aether.mind.recall; print({'numpy', 'Stemmer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"

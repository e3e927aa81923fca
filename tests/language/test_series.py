from wikifold.language.series import series_name
from wikifold.wiki.answers import Answer, Answers


def test_an_alias_stored_under_a_series_with_its_month_still_applies():
    answers = Answers([Answer("alias", "people", "Ada", page="people/ada.md", series="kiln review march")])
    assert answers.pages_for("Ada", "people", series_name("Kiln review, April")) == ["people/ada.md"]
    assert answers.pages_for("Ada", "people", series_name("Glaze review, March")) == []

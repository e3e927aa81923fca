import pytest

from support.builtin import CHATTER, claims, lines, meeting, memo, texts


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (
            "Mira: the importer now handles 40 formats.",
            "Mira Okafor said: The importer now handles 40 formats.",
        ),
        ("Mira: I merged the importer on Friday.", "Mira Okafor said: “I merged the importer on Friday.”"),
        (
            "Mira: Okay, so, um, we we shipped the the importer.",
            "Mira Okafor said: “We shipped the importer.”",
        ),
        ("Mira: will draft the import guide", "Mira Okafor will draft the import guide."),
        ("- [ ] Mira: send the signed contract", "Mira Okafor to send the signed contract."),
        ("## Billing\n- Mira to draft the guide", "Billing: Mira to draft the guide."),
        ("## Billing\n- Mira will test billing exports", "Billing: Mira will test billing exports."),
        ("## General updates\n- Mira to draft the guide", "Mira to draft the guide."),
        ("## 2. Billing (10 min) #412\n- Mira to draft the guide", "Billing: Mira to draft the guide."),
        (
            "## Should invoices be sent before the month closes?\n- Mira to draft the guide",
            "Should invoices be sent before the month closes? Mira to draft the guide.",
        ),
        (
            "Mira will send the invoices to https://example.org/in by 19 April.",
            "Mira will send the invoices by 19 April.",
        ),
        ("Mira decided to open a new shop at www.example.org.", "Mira decided to open a new shop."),
        ("Mira published the import guide: https://example.org/a", "Mira published the import guide."),
        (
            "Mira rewrote the importer. It now reads 40 formats.",
            "Mira rewrote the importer. It now reads 40 formats.",
        ),
        (
            "It was agreed that Mira would draft the import guide.",
            "It was agreed that Mira would draft the import guide.",
        ),
    ],
)
def test_a_line_stands_alone(body, line):
    assert lines(meeting(body)) == {"Mira Okafor": line}


@pytest.mark.parametrize(
    "body",
    [
        "Mira: could we move the importer to the new cluster?",
        "Mira: thanks everyone for the lovely release party.",
        "Mira: can you all hear me and see my screen.",
        "Mira: the importer moved to the new cluster because of the",
        "Mira: it broke the nightly importer build twice on Friday.",
        "Mira: yeah I mean that kind of thing is sort of the thing, you know.",
        "Mira: I created https://example.org/issues/12 on Friday for the importer.",
        "Mira will not send the invoices to https://example.org/in this year.",
        "> Mira has proposed to merge this change into the importer.",
        "## Antitrust notice\nMira reminded members about the applicable policy and rules.",
        "## Agenda\n- Importer review with Mira",
        "Mira will pay $4,000 for the importer licence in March.",
    ],
)
def test_what_does_not_stand_alone_gives_no_line(body):
    assert lines(meeting(f"{CHATTER}\n{body}")) == {}


def test_a_decision_beats_a_remark():
    body = "Mira: the old importer logs are fairly noisy.\n\nMira: we decided to retire it in March."
    assert "decided" in lines(meeting(body))["Mira Okafor"]


def test_a_long_sentence_ends_at_a_clause():
    tail = ", and the team moved forty further customer accounts to the new cluster" * 5
    line = lines(memo(f"Mira Okafor finished the importer on Friday{tail}."))["Mira Okafor"]
    assert len(line) <= 340
    assert line.endswith("to the new cluster.")


def test_a_sentence_is_not_cut_before_what_reverses_it():
    tail = (
        "the auditors from the northern regional office object to "
        + "the very long retention window and " * 8
    )
    assert lines(memo(f"Mira Okafor will ship the importer; unless {tail}costs.")) == {}


def test_a_guess_is_flagged_and_a_report_is_not():
    guess, report = (
        claims(memo(f"Mira Okafor {deed} the importer."))[0] for deed in ("might rewrite", "rewrote")
    )
    assert guess.text.endswith("the importer. (speculation)") and "speculation" not in report.text


def test_japanese_lines_name_topic_and_speaker():
    note = meeting(
        "## 会場\n- 佐藤: 来週までに契約書の草案を送ります\n- 山田さんは見積書を確認した。",
        ("佐藤花子", "山田太郎"),
    )
    assert lines(note) == {
        "佐藤花子": "会場: 佐藤花子「来週までに契約書の草案を送ります」",
        "山田太郎": "会場: 山田さんは見積書を確認した。",
    }


def test_other_languages_keep_their_words():
    sentence = "Luis enviará el contrato a los socios el viernes."
    assert lines(meeting(sentence, ("Ana Ruiz", "Luis Peña"))) == {"Luis Peña": sentence}


def test_a_matter_is_told_in_one_line_with_its_outcome_and_then_its_tasks():
    body = (
        "## Depot lease\n- [ ] Tom: send the landlord our notice by Friday\n- Thanks to all who came\n"
        "- The lease ends on 30 June\n- Can we stay longer?\n- Decided to move to Ghent"
    )
    (line,) = [claim for claim in claims(meeting(body), home="Orvo") if claim.subject.name == "Orvo"]
    assert (line.topic, line.type) == ("Depot lease", "decision")
    assert line.text == (
        "Depot lease: The lease ends on 30 June. Decided to move to Ghent. "
        "Tom Brandt to send the landlord our notice by Friday."
    )


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("- [x] floor plan to the landlord", "Done: Floor plan to the landlord."),
        ("## Suggested next steps\n- Book the freight lift", "To do: Book the freight lift."),
        ("## Decisions\n- Night shifts in Ghent from June", "Decided: Night shifts in Ghent from June."),
        ("- [ ] me: book the freight lift", "Ada Quill to book the freight lift."),
        ("- [ ] Tom new floor plan", "To do for Tom Brandt: New floor plan."),
        ("| Topic | Status |\n|-|-|\n| Cold store | Paused until May |", "Cold store: Paused until May."),
        (
            "- Toured with Mira\n- she's been promoted to plant lead",
            "Mira Okafor has been promoted to plant lead.",
        ),
        (
            "- Forklift trial\n  - Ran 40 hours without a fault",
            "Forklift trial: Ran 40 hours without a fault.",
        ),
    ],
)
def test_a_jotting_reads_as_what_it_is(body, line):
    assert line in texts(meeting(body), self_names=("Ada Quill",))


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (
            "## Lagerumzug\n- Der Vorstand hat beschlossen, im Mai nach Gent zu ziehen.\n- Danke.",
            "Lagerumzug: Der Vorstand hat beschlossen, im Mai nach Gent zu ziehen.",
        ),
        (
            "## Mudanza\n- Gracias a todos por venir.\n- [x] Firmar el contrato de la nave con el dueño",
            "Mudanza: Hecho: Firmar el contrato de la nave con el dueño.",
        ),
        (
            "## Przeprowadzka\n- Zarząd postanowił przenieść magazyn do Gandawy.\n- [x] Podpisać umowę najmu",
            "Przeprowadzka: Zarząd postanowił przenieść magazyn do Gandawy. ✓ Podpisać umowę najmu.",
        ),
    ],
    ids=["German", "Spanish", "no data file"],
)
def test_a_line_is_in_its_notes_language(body, line):
    assert texts(meeting(body)) == [line]


def test_the_harmless_rest_of_a_matter_is_kept():
    body = "## Ghent depot\n- The rent is $9,000 a month\n- Tom's wife is in hospital\n- The move is on 4 May"
    assert texts(meeting(body)) == ["Ghent depot: The move is on 4 May."]

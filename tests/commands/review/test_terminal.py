"""`wikifold review`, with real key presses in a real pseudo-terminal."""

import io
import os
import re
import sys
from contextlib import contextmanager

import pexpect
import pytest

from support.wiki import note_path, person, update

MIRA, TOMAS = "people/mira-okafor.md", "people/tomas-lind.md"
NOOR, KOFI = "people/noor-haddad.md", "people/kofi-mensah.md"
MENU = r"\[q\]uit: "
CLEAR_LINE, CTRL_C, CTRL_D = "\x15", "\x03", "\x04"


class Terminal:
    def __init__(self, wiki):
        env = os.environ | {"TERM": "dumb", "NO_COLOR": "1", "INPUTRC": os.devnull}
        command = ["-m", "wikifold", "review"]
        self.process = pexpect.spawn(
            sys.executable,
            command,
            cwd=wiki.root,
            env=env,
            encoding="utf-8",
            timeout=60,
            dimensions=(50, 300),
        )
        self.process.logfile_read = self._screen = io.StringIO()

    @property
    def screen(self):
        return self._screen.getvalue()

    def type(self, after, keys):
        self.process.expect(after)
        self.process.send(keys)

    def answer(self, question, word):
        self.process.expect(question)
        self.type(MENU, f"{word}\r")

    def end(self):
        self.process.expect(pexpect.EOF)
        return self.process.wait()


@contextmanager
def reviewing(wiki, status=0):
    terminal = Terminal(wiki)
    with terminal.process:
        yield terminal
        assert terminal.end() == status, terminal.screen
    assert "Traceback" not in terminal.screen


def jotting(title, said):
    return f"# {title}\n\n- {said}\n"


def test_yes_no_edit_same_as_and_skip(team):
    names = ("Noor Haddad", "Kofi Mensah", "Yuki Arai", "Pavel Dvorak", "Lucia Ferraro")
    team.fold({note_path(2): update(1, *names)})
    replies = dict(zip(names, ("y", "no", "e", "m", "s"), strict=True))
    with reviewing(team) as terminal:
        for _ in names:
            terminal.process.expect(r'Make a page for "(.*?)"')
            name = terminal.process.match[1]
            terminal.type(MENU, "what?\r")
            terminal.answer("letters in brackets", replies[name])
            if name == "Yuki Arai":
                terminal.type("Name: Yuki Arai", "\x7f\x7f\x7fmano\r")
                terminal.type("Line: .*Monday", " See [[the plan]].\r")
            if name == "Pavel Dvorak":
                terminal.type("Which page", "Tomas Lynd\r")
                terminal.type(rf"(?s)1\. {TOMAS}.*a new page.*Which number", "1\r")

    assert "Note: Noor Haddad: Shipped the billing importer to 3 pilot sites." in terminal.screen
    pages = team.git("ls-files", "people").split()
    assert pages == [MIRA, NOOR, TOMAS, "people/yuki-amano.md"]
    assert r"Monday. See \[\[the plan\]\]." in team.read("people/yuki-amano.md").replace("”", "")
    assert len(team.lines(NOOR)) == len(team.lines(TOMAS)) == 1
    assert [review["pages"] for review in team.json("review", "list")] == [["people/lucia-ferraro.md"]]
    assert "1 review left" in terminal.screen and not team.dirty()


def test_always_settles_the_other_notes_and_a_choice_is_numbered(team):
    team.commit({"people/tomas-berg.md": person("Tomas Berg")})
    team.fold(
        {
            note_path(2): jotting("Winches", "Mira shipped 4 winches on Monday."),
            note_path(3): jotting("Paint", "Mira ordered 9 drums of primer."),
            note_path(4): jotting("Ropes", "Tomas spliced 6 ropes on Friday."),
        }
    )
    with reviewing(team) as terminal:
        while asked := terminal.process.expect(["No open reviews", "Make a page", 'Is "Mira"', 'Is "Tomas"']):
            terminal.type(MENU, " nay"[asked] + "\r")
            if asked == 3:
                terminal.process.expect(rf"(\d)\. {TOMAS}")
                terminal.type("Which number", terminal.process.match[1] + "\r")

    assert terminal.screen.count('Is "Mira"') == 1
    assert (len(team.lines(MIRA)), len(team.lines(TOMAS)), team.lines("people/tomas-berg.md")) == (2, 1, [])


def test_a_judgement_call_shows_its_masked_passage_and_nothing_steers_the_terminal(team):
    said = "Mira Okafor will be laid off in May \x1b]0;title\x07\x9b2J\u202e and gets $48,000 in severance."
    team.fold({note_path(2): f"# Staffing \x1b[2J\n\n{said}\n"})
    with reviewing(team) as terminal:
        terminal.answer("may be confidential", "y")
        terminal.type("Line: ", "Gets $48,000.\r")
        terminal.type("(?s)Leave it out.*Line: ", "Her role changes in May.\r")

    shown = terminal.screen.partition(MENU.replace("\\", ""))[0]
    assert "will be laid off in May" in shown and "48,000" not in shown
    assert not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]", shown)
    [line] = team.lines(MIRA)
    assert "Her role changes in May." in line and "laid off" not in line


@pytest.mark.parametrize("word", ["y", "n"])
def test_a_notes_judgement_calls_are_one_question_and_one_word_is_none(team, word):
    said = ("Mira Okafor will be laid off in May.", "dentist", "Tomas Lind starts chemo in June.")
    team.fold({note_path(2): "# Staffing\n\n" + "\n\n## Next\n\n".join(said) + "\n"})
    with reviewing(team) as terminal:
        terminal.answer(r"(?s)These may be confidential.*laid off.*chemo", word)
        if word == "y":
            terminal.answer(MIRA, "y")
            terminal.type("Line: ", "Her role changes in May.\r")
            terminal.answer(TOMAS, "q")
    assert "dentist" not in terminal.screen and len(team.lines(MIRA)) == (word == "y")
    left = [page for review in team.json("review", "list") for page in review["pages"]]
    assert [page for page in left if page.startswith("people/")] == [TOMAS] * (word == "y")


@pytest.mark.parametrize(("keys", "status"), [(CTRL_C, 130), (CTRL_D, 0), ("q\r", 0), (None, 130)])
def test_stopping_keeps_the_answers_so_far_and_the_other_questions(team, keys, status):
    team.fold({note_path(2): update(1, "Noor Haddad", "Kofi Mensah")})
    [first, second] = team.json("review", "list")[0]["pages"]
    terminal = Terminal(team)
    with terminal.process:
        terminal.answer("Make a page", "y")
        terminal.process.expect("Make a page")
        terminal.type(MENU, keys or "")
        if keys is None:  # The window is closed.
            terminal.process.ptyproc.fileobj.close()
            terminal.process.wait()
        else:
            assert terminal.end() == status
    assert team.exists(first) and not team.exists(second) and not team.dirty()
    assert [review["pages"] for review in team.json("review", "list")] == [[second]]


def test_answers_that_cannot_be_saved_wait_on_the_branch(team):
    team.fold({note_path(2): update(1, "Noor Haddad", "Kofi Mensah")})
    [kept, refused] = team.json("review", "list")[0]["pages"]
    with reviewing(team, status=1) as terminal:
        terminal.answer("Make a page", "y")
        team.write({kept: "Begun by hand.\n"})
        terminal.answer("Make a page", "n")
    assert "in the way" in terminal.screen and "Your answers are kept" in terminal.screen

    (team.root / kept).unlink()
    with reviewing(team) as terminal:
        terminal.answer("Someone has edited", "y")
    assert team.exists(kept) and not team.exists(refused) and not team.reviews()


def test_with_no_terminal_it_says_what_to_use(team):
    result = team.run("review", expect=2, stdin="y\n")
    assert "no terminal" in result.stderr and "review list" in result.stderr

from support.wiki import Wiki


def test_the_demo_runs_the_loop_and_ends_with_a_brief(wiki, tmp_path):
    printed = wiki.run("demo", str(tmp_path / "demo"), env={"WIKIFOLD_MODEL": "not/used"}).stdout

    demo = Wiki(tmp_path / "demo")
    assert [len(demo.lines(page)) for page in ("people/mira-okafor.md", "themes/fleet-safety.md")] == [3, 3]
    assert "Aarhus" in printed.partition("wikifold brief")[2]
    assert demo.git("grep", "-lE", "4\\.2M|@orvo") == "inbox/2026-03-02-orvo-discovery.md"
    assert (demo.dirty(), len(demo.reviews()), demo.json("check")["findings"]) == ("", 1, [])
    assert "not an empty folder" in wiki.run("demo", str(demo.root), expect=2).stderr

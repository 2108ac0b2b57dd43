import os

from rrl_cli.readers.inputs import find_inputs


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("Words.")


def names(*paths):
    return [item.name for item in find_inputs(paths).inputs]


def test_a_folder_gives_its_documents_in_order(tmp_path):
    make(tmp_path, "b.TXT", "a/Smith v. Jones", "c.xml.gz", ".hidden.txt", ".git/x.txt", "~$b.docx", "logo.png")
    assert names(tmp_path) == ["a/Smith v. Jones", "b.TXT", "c.xml.gz"]
    assert find_inputs([tmp_path]).other_kinds == [tmp_path / "logo.png"]


def test_only_names_that_clash_grow(tmp_path):
    make(tmp_path, "x/2020/a.txt", "y/2020/a.txt", "x/2020/b.txt")
    assert names(tmp_path / "x/2020", tmp_path / "y/2020") == ["x/2020/a.txt", "b.txt", "y/2020/a.txt"]


def test_a_name_that_grows_does_not_take_another(tmp_path):
    make(tmp_path, "x/a.txt", "y/a.txt", "z/x/a.txt")
    assert len(set(names(tmp_path / "x", tmp_path / "y", tmp_path / "z"))) == 3


def test_a_file_counts_once_however_often_it_is_reached(tmp_path):
    make(tmp_path, "x/a.txt")
    (tmp_path / "x/loop").symlink_to(tmp_path / "x")
    assert names(tmp_path / "x", tmp_path / "x/a.txt", tmp_path / "x/../x/a.txt") == ["a.txt"]


def test_a_name_that_is_not_utf8_is_spelt_out():
    assert names(os.fsdecode(b"caf\xe9.txt")) == ["caf\\xe9.txt"]


def test_names_that_no_parent_folder_can_tell_apart_are_numbered():
    found = names(os.fsdecode(b"/x/caf\xe9.txt"), "/x/caf\\xe9.txt")
    assert found == ["1/3/x/caf\\xe9.txt", "2/3/x/caf\\xe9.txt"]


def test_names_that_links_make_longer_than_their_paths_come_apart(tmp_path):
    deep = "/".join("d" * len(tmp_path.parts))
    for side in "xy":
        make(tmp_path, f"real-{side}/a.txt")
        (tmp_path / side / deep).mkdir(parents=True)
        (tmp_path / side / deep / "link").symlink_to(tmp_path / f"real-{side}")
    assert len(set(names(tmp_path / "x", tmp_path / "y"))) == 2

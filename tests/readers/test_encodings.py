import io

import pytest

from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.readers.source import HEAD, ReadOptions, Source

WAYS = {"text": Source.text, "lines": lambda source: "".join(source.lines())}
each_way = pytest.mark.parametrize("way", WAYS)


def read(way, data, encoding=None):
    return WAYS[way](Source(io.BytesIO(data), "a.txt", ReadOptions(encoding=encoding)))


@each_way
@pytest.mark.parametrize(
    ("mark", "named", "stray"), [(b"\xef\xbb\xbf", None, b"\x92"), (b"", "utf-8", b"\xe9"), (b"", None, b"\x81")]
)
def test_a_byte_that_fits_no_encoding_in_question_is_refused_with_its_position(way, mark, named, stray):
    before = mark + "It was Zoë here.\r\nThe tenant".encode()
    place = f'0x{stray[0]:02X} at line 2, offset {len(before)}, after ".*The tenant"'
    with pytest.raises(InputError, match=f"not valid UTF-8.*{place}.*--encoding"):
        read(way, before + stray + b"s rent rose.\r\n", named)


@each_way
@pytest.mark.parametrize("apart", [0, 9000])
@pytest.mark.parametrize("accented", ["Zoë", "Umeå", "Wałęsa", "Åsa Šimić", "5 μg", "≥ 3", "“so”", "§ 4"])
def test_utf8_and_windows_1252_in_one_file_are_both_read_wherever_they_lie(way, apart, accented):
    first, second = f"It was {accented}.\n" + "The rent rose.\n" * apart, "The tenant’s café closed.\n"
    assert read(way, first.encode() + second.encode("cp1252") + first.encode()) == first + second + first


@each_way
def test_the_position_counts_from_the_start_of_a_long_file(way):
    before = "Le café était fermé.\n".encode() * 9000
    with pytest.raises(InputError, match=f"line 9001, offset {len(before)},"):
        read(way, before + b"\x9d")


@each_way
@pytest.mark.parametrize(
    "text",
    [
        *("The “CAFÉ” closed.", "5\xa0×\xa010", "«\xa0rejeté\xa0»", "SOCIÉTÉ\xa0GÉNÉRALE"),
        *("Der „Verstoß“", "37 °C ± 2", "§§ 4–5, ¶¶ 2–3", "uma ação", "“¿Quién?”—él", "½–¾ of it", "“£5”–“€6”"),
    ],
)
def test_windows_1252_is_read_even_where_two_of_its_bytes_would_be_utf8(way, text):
    assert read(way, text.encode("cp1252")) == text


@each_way
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("shift", range(6))
def test_no_character_or_line_end_is_cut_between_reads(way, encoding, shift):
    text = "a" * (HEAD - shift) + "😀\r\n語" * 20_000
    assert read(way, text.encode(encoding)) == text


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_are_whole(ending):
    lines = ["a" * (HEAD - 1) + ending, "b" * 3 * HEAD + ending, ending, "c"]
    assert list(Source(io.BytesIO("".join(lines).encode()), "a").lines()) == lines


@each_way
@pytest.mark.parametrize(
    ("text", "written", "named"),
    [
        ("Dvořák žádá", "cp1250", "windows-1250"),
        ("判決 を 読む", "shift_jis", "Shift-JIS"),
        ("JOSÉ’S appeal", "cp1252", "windows-1252"),  # É’ is valid UTF-8 too
        ("Zoë sued", "utf-16-le", "utf-16"),
        ("Zoë sued", "utf-16", "mac-roman"),  # a byte-order mark wins, so that a folder may be mixed
    ],
)
def test_a_named_encoding_is_used(way, text, written, named):
    assert read(way, text.encode(written), named) == text


@each_way
def test_utf16_that_is_cut_off_is_refused(way):
    with pytest.raises(InputError, match=r"not valid UTF-16.*offset 8"):
        read(way, "Moss".encode("utf-16")[:-1])


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_a_usage_error(name):
    with pytest.raises(UsageError, match=f"--encoding {name}"):
        ReadOptions(encoding=name)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("text", ["JOSÉ’S claim fails.", "He said “the ‘café’” closed."])
def test_windows_text_that_happens_to_be_valid_utf_8_is_read_as_meant(rrl, text, encoding):
    assert [row["text"] for row in rrl("split", "-", stdin=text.encode(encoding)).rows] == [text]

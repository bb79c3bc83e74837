import pytest

from yueni.formats.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Six workers died. The bridge is painted red.\x1b[2J",
        "\x1b[31m赤い橋\x1b[0m",
        "\x1b[1mcafé\x1b[0m\a",
    ],
)
def test_terminal_codes_do_not_change_the_encoding(text, encoding):
    assert decode(text.encode(encoding), "log.txt") == text

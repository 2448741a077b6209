import pytest

import trk


@pytest.fixture
def read_file(tmp_path):
    """The documents of a file with this name and content."""

    def read_file(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return trk.read(tmp_path / name, **options)

    return read_file

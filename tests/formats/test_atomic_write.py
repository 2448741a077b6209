import stat

import pytest

from trk.formats.atomic_write import atomic_write


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_replaced_file_keeps_its_mode_even_as_a_draft(tmp_path, mode):
    (tmp_path / "model").write_bytes(b"old")
    (tmp_path / "model").chmod(mode)
    with atomic_write(tmp_path / "model", "the model") as file:
        assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [mode, mode]
        file.write(b"new")
    assert (tmp_path / "model").read_bytes() == b"new"
    assert stat.S_IMODE((tmp_path / "model").stat().st_mode) == mode


def test_a_new_file_has_the_usual_mode(tmp_path):
    (tmp_path / "plain").touch()
    with atomic_write(tmp_path / "model", "the model"):
        pass
    assert (tmp_path / "model").stat().st_mode == (tmp_path / "plain").stat().st_mode

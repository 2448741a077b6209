import numpy as np

import trk


def test_a_mapped_model_has_the_arrays_that_were_saved(tmp_path):
    arrays = {
        "odd": np.arange(3, dtype=np.int8),
        "columns": np.asfortranarray(np.arange(6.0).reshape(2, 3)),
        "empty": np.zeros((0, 4), np.uint32),
        "scalar": np.array(7),
        "words": np.array(["a", "猫猫"]),
    }
    trk.Model("tag", "learned", "trk", {}, arrays).save(tmp_path / "a.trk")
    mapped = trk.Model.load(tmp_path / "a.trk", mapped=True).arrays
    for name, array in arrays.items():
        np.testing.assert_array_equal(mapped[name], array, strict=True)
        assert mapped[name].flags.aligned
        assert not mapped[name].flags.owndata

import numpy as np

from trk import arrays


def test_index_helpers():
    bounds = arrays.bounds_of([2, 0, 3])
    assert bounds.tolist() == [0, 2, 2, 5]
    assert arrays.segment_ids(bounds).tolist() == [0, 0, 2, 2, 2]
    assert arrays.positions(bounds).tolist() == [0, 1, 0, 1, 2]
    assert arrays.ranges(np.array([7, 1]), np.array([2, 3])).tolist() == [7, 8, 1, 2, 3]
    assert arrays.run_bounds(np.array([5, 5, 8, 5])).tolist() == [0, 2, 3, 4]
    assert arrays.segment_counts(np.array([1, 2, 3]), np.array([0, 2, 2, 3])).tolist() == [3, 0, 3]
    starts, ends = arrays.true_runs(np.array([0, 1, 1, 0, 1, 0], bool))
    assert (starts.tolist(), ends.tolist()) == ([0, 3], [2, 4])
    values = np.array([8, 5, 8, 9])
    places, copies = arrays.distinct(values)
    assert (values[places].tolist(), copies.tolist()) == ([5, 8, 9], [1, 0, 1, 2])
    assert [part.tolist() for part in arrays.first_seen(values)] == [[0, 1, 3], [0, 1, 0, 2]]

from trk.keyphrases.selection import best_first


def test_greedy_selection_asks_again_after_each_choice():
    taken = []
    for node, _ in best_first([0, 1, 2], [9.0, 8.0, 5.0], lambda n: 0.5 if n == 1 and taken else 1):
        taken.append(node)
    assert taken == [0, 2, 1]

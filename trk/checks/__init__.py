"""Tries a similarity or a weighting on awkward input, for `trk plugins check` and for pytest."""

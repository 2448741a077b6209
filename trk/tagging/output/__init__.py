"""What `trk tag` prints."""

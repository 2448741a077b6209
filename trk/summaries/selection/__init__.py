"""From the scores of sentences to the sentences of a summary."""

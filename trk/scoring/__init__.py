"""The trainable scorer of sentences and of phrases, which biases their walks."""

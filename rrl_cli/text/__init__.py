"""Documents to sentences, and sentences to context windows."""

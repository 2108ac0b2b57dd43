"""One offline page for reading labelled documents and correcting their labels."""

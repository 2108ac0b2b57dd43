"""Document mode on ONNX Runtime. Graphs are built from the torch networks on first use. Later runs need no torch."""

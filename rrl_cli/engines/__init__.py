"""From a batch of tokens to logits and cosines, on CUDA, ONNX Runtime or plain torch."""

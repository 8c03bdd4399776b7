"""The shipped ONNX models and their loader."""

"""ONNX Runtime, set up for a laptop."""

from typing import Any

import cv2

# Named one by one, because the available list also holds a provider that calls a web service.
_PROVIDERS = ("CUDAExecutionProvider", "DmlExecutionProvider", "CPUExecutionProvider")


def thread_count() -> int:
    """The cores that this process may use. OpenCV's count respects affinity and container quotas."""
    return max(1, min(cv2.getNumberOfCPUs(), 8))


def open_session(graph: bytes) -> Any:
    import onnxruntime  # slow to import, and commands such as `compose` never need it

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.log_severity_level = 4
    # Workers that spin after a run would take the cores from the drawing and encoding around it.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    available = onnxruntime.get_available_providers()
    return onnxruntime.InferenceSession(graph, options, providers=[name for name in _PROVIDERS if name in available])

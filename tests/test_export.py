import pytest

torch = pytest.importorskip("torch")

from brushwork.errors import BrushworkError  # noqa: E402
from brushwork.training.export import export_model  # noqa: E402


def test_a_failed_export_gives_its_own_cause(tmp_path, monkeypatch):
    def too_old(*arguments, **options):
        raise ModuleNotFoundError("No module named 'onnxscript.newer'", name="onnxscript.newer")

    monkeypatch.setattr(torch.onnx, "export", too_old)
    with pytest.raises(BrushworkError, match=r"cannot export the model: No module named 'onnxscript\.newer'"):
        export_model(torch.nn.Identity(), {}, None, tmp_path)

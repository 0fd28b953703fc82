"""Tiny random models of the real classes, saved as folders, and real weights where they are on disk."""

import pytest

from pivot_estimators.models.loading import DEFAULTS, MODEL_FILES


@pytest.fixture(scope="session")
def transformers():
    pytest.importorskip("torch").manual_seed(0)
    return pytest.importorskip("transformers")


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    def save(*parts):
        folder = tmp_path_factory.mktemp("model")
        for part in parts:
            part.save_pretrained(folder)
        return str(folder)

    return save


@pytest.fixture(scope="session")
def tiny_depth(transformers, saved):
    def build(kind="relative"):
        backbone = transformers.Dinov2Config(
            hidden_size=8,
            num_hidden_layers=4,
            num_attention_heads=1,
            image_size=56,
            out_indices=[1, 2, 3, 4],
            reshape_hidden_states=False,
        )
        config = transformers.DepthAnythingConfig(
            backbone_config=backbone,
            reassemble_hidden_size=8,
            neck_hidden_sizes=[4] * 4,
            fusion_hidden_size=4,
            head_hidden_size=4,
            depth_estimation_type=kind,
            max_depth=20 if kind == "metric" else 1,
        )
        processor = transformers.DPTImageProcessor(
            size={"height": 56, "width": 56}, keep_aspect_ratio=True, ensure_multiple_of=14
        )
        return saved(transformers.DepthAnythingForDepthEstimation(config), processor)

    return build


@pytest.fixture(scope="session")
def listener(transformers, saved):
    """A tiny model that hears a knock in any sound, or hears nothing."""

    labels = {0: "Knock", 1: "Speech"}

    def build(kind, *, hears):
        shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
        if kind == "tagger":
            config = transformers.ASTConfig(**shape, max_length=100, id2label=labels)
            model, processor = (
                transformers.ASTForAudioClassification(config),
                transformers.ASTFeatureExtractor,
            )
            head, processor = model.classifier.dense, processor(max_length=100)
        else:
            config = transformers.Wav2Vec2Config(**shape, conv_dim=[4] * 7, id2label=labels)
            model = transformers.Wav2Vec2ForAudioFrameClassification(config)
            head, processor = model.classifier, transformers.Wav2Vec2FeatureExtractor()
        head.bias.data[:] = -9
        head.bias.data[0] = 9 if hears else -9
        return saved(model, processor)

    return build


@pytest.fixture(scope="session")
def on_disk(transformers):
    """Skips the test unless the model has been downloaded: tests never reach the network."""
    import huggingface_hub

    def need(name):
        try:
            huggingface_hub.snapshot_download(name, allow_patterns=MODEL_FILES, local_files_only=True)
        except FileNotFoundError:
            pytest.skip(f"{name} has not been downloaded")
        return name

    return need


@pytest.fixture(scope="session")
def sam2(on_disk):
    return on_disk(DEFAULTS["segmenter"])


@pytest.fixture(scope="session")
def detr(on_disk):
    return on_disk("facebook/detr-resnet-50")

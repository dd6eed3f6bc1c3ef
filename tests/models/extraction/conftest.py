import pytest

from tests.models.extraction import toy


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    pytest.importorskip("torch", reason="the models extra is not installed")
    return toy.encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def model(tmp_path_factory, encoder):
    """Trained as a user would, by the command."""
    from tests.kit import ldr

    folder = tmp_path_factory.mktemp("trained")
    corpus = toy.write(folder / "train.json", toy.documents(100))
    options = "--encoder", encoder, "--epochs", 3, "--batch", 2, "--rate", 0.002
    assert "Relations, hard" in ldr("train", corpus, "--out", folder / "model", *options).stdout
    return folder / "model"

import pytest

from tests.models.discovery import tiny


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    pytest.importorskip("torch", reason="the models extra is not installed")
    return tiny.encoder(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def discover(tiny_bert, tmp_path):
    from linkeddocred.models.discovery import api

    def run(kind, source, out=None, **options):
        defaults = {"encoder": tiny_bert, "cache": tmp_path / "cache"}
        return api.discover(kind, source, out, **defaults | options)

    return run

from tests.opensearch import opensearch

__all__ = ["opensearch"]

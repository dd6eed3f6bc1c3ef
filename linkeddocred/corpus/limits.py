"""The largest document that is read. One of DocRED has about 200 tokens and 20 entities."""

MAX_BYTES = 64 * 2**20
MAX_TOKENS = 500_000
MAX_ENTITIES = 50_000
MAX_MENTION_TOKENS = 1_000
MAX_DEPTH = 100

TOO_DEEP = f"lists and objects are nested more than {MAX_DEPTH} deep. Flatten or remove that value."

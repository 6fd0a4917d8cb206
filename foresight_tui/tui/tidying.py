"""Python's garbage collector, run between keys. Left alone, it runs in the middle of a paint."""

import gc

USUAL_YOUNG = 700  # objects: Python's own threshold
MOST_YOUNG = 30_000  # past which it collects anyway, as during an import
MOST_SMALL_COLLECTIONS = 200
PAUSE = 2.0  # seconds with no key, in which a full collection is unlikely to hold one up


def begin() -> None:
    gc.freeze()
    gc.set_threshold(MOST_YOUNG, 1, 10 * MOST_SMALL_COLLECTIONS)
    gc.enable()


def tidy(seconds_since_a_key: float) -> None:
    young, _, small_collections = gc.get_count()
    if seconds_since_a_key > PAUSE and small_collections > MOST_SMALL_COLLECTIONS:
        gc.collect()
    elif young > USUAL_YOUNG:
        gc.collect(1)

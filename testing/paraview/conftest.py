import os

import numpy as np
import pytest

pytest.register_assert_rewrite("harness")


def pytest_configure(config):
    config.addinivalue_line("markers", "cuda: needs a GPU")


@pytest.fixture(scope="session")
def cuda_error():
    """Why CUDA is unusable, or None."""
    from harness import Octant, update
    from shapes import cloud

    errors = update(Octant("CUDA").make("Octree", cloud([[0, 0, 0]]))).errors
    return errors[0] if errors else None


@pytest.fixture
def gpu(cuda_error):
    if cuda_error and os.environ.get("OCTANT_REQUIRE_GPU") == "1":
        pytest.fail(cuda_error)
    if cuda_error:
        pytest.skip(cuda_error)


@pytest.fixture(params=["CPU", pytest.param("CUDA", marks=pytest.mark.cuda)])
def octant(request):
    from harness import Octant

    if request.param == "CUDA":
        request.getfixturevalue("gpu")
    return Octant(request.param)


@pytest.fixture
def random(request):
    """Seeded by the test's name, so that no test finds another's geometry in the cache."""
    return np.random.default_rng(list(request.node.name.encode()))


@pytest.fixture(autouse=True)
def empty_pipeline():
    """Each proxy that is left behind makes the next one slower to create."""
    from harness import delete_all

    yield
    delete_all()

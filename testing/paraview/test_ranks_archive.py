"""An .octant file goes to the first rank whole."""

from pathlib import Path

import pytest
from archives import children_of, everything, facts_of, reader_of
from harness import output_of, update
from ranks import RANK, gather

VERSION_1 = Path(__file__).parents[1] / "fuzz/archive/version1.octant"


def structure_of(data):
    """Of the composites, with their children's names."""
    if data is None or not data.IsA("vtkCompositeDataSet"):
        return None
    return data.GetClassName(), [(name, structure_of(child)) for name, child in children_of(data)]


def test_the_other_ranks_get_the_same_blocks_empty():
    reader = reader_of(VERSION_1)
    assert update(reader).errors == []
    data = output_of(reader).data
    assert structure_of(data) == structure_of(everything())
    assert facts_of(data) == facts_of(everything()) if RANK == 0 else data.GetNumberOfPoints() == 0


@pytest.mark.parametrize("place", [0, 20_000])
def test_a_damaged_file_is_an_error_on_all_ranks(tmp_path, place):
    content = bytearray(VERSION_1.read_bytes())
    content[place] ^= 1
    (tmp_path / "bad.octant").write_bytes(content)
    reader = reader_of(gather(tmp_path / "bad.octant")[0])
    assert len(update(reader).errors) == 1
    assert output_of(reader).data.GetNumberOfPoints() == 0

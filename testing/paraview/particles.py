"""Writes particle files, and reads them back."""

import numpy as np
from harness import output_of, update
from paraview import simple


def write(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


def open_particles(path, content, **properties):
    return simple.OctantParticleReader(FileName=write(path, content), **properties)


def read(reader, time=None, warning=None):
    """Expects no error, and no warning but one that holds the text `warning`."""
    messages = update(reader, time)
    assert messages.errors == []
    assert len(messages.warnings) == bool(warning), messages.warnings
    assert all(warning in text for text in messages.warnings), messages.warnings
    return output_of(reader)


def error_of(reader, time=None):
    """Expects one error and an empty output, and returns the error."""
    messages = update(reader, time)
    assert len(messages.errors) == 1, messages.errors
    assert output_of(reader).data.GetNumberOfPoints() == 0
    return messages.errors[0]


def names_of(output):
    arrays = output.data.GetPointData()
    return [arrays.GetArrayName(index) for index in range(arrays.GetNumberOfArrays())]


def times_of(reader):
    reader.UpdatePipelineInformation()
    return list(reader.GetProperty("TimestepValues"))


def rows_text(rows, separator=" "):
    rows = rows.tolist() if isinstance(rows, np.ndarray) else rows
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def dump_step(step, columns, rows, box="pp pp pp\n0 4\n0 4\n0 4"):
    return (
        f"ITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n{len(rows)}\nITEM: BOX BOUNDS {box}\n"
        f"ITEM: ATOMS {columns}\n{rows_text(rows)}"
    )

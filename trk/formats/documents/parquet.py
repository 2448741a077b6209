"""The rows of a Parquet file."""

from __future__ import annotations

import math
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from trk.errors import TrkError
from trk.formats.documents.tables import cell_text
from trk.formats.fields import matching_name, missing_field

MAX_UNPACKED_BYTES = 16 << 30
ROWS_AT_ONCE = 256


def read_parquet(data: bytes, field: str | None = None) -> Iterator[dict[str, Any]]:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError as error:
        raise TrkError('Parquet needs pyarrow: in a clone, pip install ".[parquet]"') from error
    if data.endswith(b"PARE"):
        raise TrkError("encrypted; save a copy without encryption")
    file = pq.ParquetFile(pa.BufferReader(data))
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    if sum(group.total_byte_size for group in groups) > MAX_UNPACKED_BYTES:
        raise TrkError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES >> 30} GiB; split it")
    names = file.schema_arrow.names
    column = field and matching_name(names, field)
    if field and not column and not matching_name(names, field.partition(".")[0]):
        raise missing_field(field, names)
    for batch in file.iter_batches(ROWS_AT_ONCE, use_threads=False):
        for row in batch.to_pylist():
            fields = _as_json(row)
            if column and isinstance(cell := row[column], str | bytes | None):
                # Impala and Hive mark no column as text.
                fields[column] = cell_text(cell.decode() if isinstance(cell, bytes) else cell or "")
            yield fields


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_as_json, value)]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, str | int | None):
        return value
    return value.isoformat() if hasattr(value, "isoformat") else str(value)

"""Writes the Parquet files that DuckDB can't. Run it in this folder, with pyarrow installed."""
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

FINE = 1798859045123456789  # 2027-01-02 03:04:05.123456789
LOCAL = pa.timestamp("ns")
INSTANT = pa.timestamp("ns", "UTC")
VISIT = pa.struct([("at", LOCAL)])


def write(name, *columns, **options):
    """Each column is its name, its type and its values."""
    table = pa.table([pa.array(values, kind) for _, kind, values in columns], names=[column[0] for column in columns])
    pq.write_table(table, name + ".parquet", write_statistics=False, **options)


write("instants", ("fine", INSTANT, [FINE, -1]), ("usual", INSTANT, [FINE - 789, None]), ("list", pa.list_(LOCAL), [[FINE], None]))
write("int96", ("visit", VISIT, [{"at": 1000}, None]), ("fine", LOCAL, [FINE, None]),
      ("far", pa.timestamp("us"), [datetime(9999, 12, 31), datetime(1, 1, 1)]), use_deprecated_int96_timestamps=True, row_group_size=1)
write("nested-int96", ("visits", pa.map_(pa.string(), pa.list_(VISIT)), [[("k", [{"at": FINE}])]]), use_deprecated_int96_timestamps=True)
write("durations", ("s", pa.duration("s"), [129601, None]), ("ms", pa.duration("ms"), [-1500, 0]),
      ("ns", pa.duration("ns"), [1000, None]), ("fine", pa.duration("ns"), [1, None]))
write("numbers", ("u8", pa.uint8(), [2**8 - 1]), ("u16", pa.uint16(), [2**16 - 1]), ("u32", pa.uint32(), [2**32 - 1]), ("half", pa.float16(), [0.1]))
write("wide-decimal", ("amount", pa.decimal256(50, 2), [Decimal("1.25")]))
write("split-bytes", ("n", pa.int64(), [1]), use_dictionary=False, use_byte_stream_split=True)
write("twins", ("id", pa.int32(), [1]), ("ID", pa.int32(), [2]))
write("nested-twins", ("s", None, [{"a": 1, "A": 2}]))
write("unnamed", ("id", pa.int32(), [1]), ("", pa.int32(), [2]))
write("checksums", ("word", pa.string(), ["hello"]), compression="none", write_page_checksum=True)
write("no-type", ("day", pa.null(), [None]))
write("no-columns")

#include "base/inflate.h"
#define ZLIB_CONST
#include <zlib.h>

enum { EITHER_HEADER = 32 };

bool inflate_exactly(const char *packed, size_t packed_size, void *bytes, size_t size) {
    z_stream stream = {.next_in = (const Bytef *)packed,
                       .avail_in = (uInt)packed_size,
                       .next_out = bytes,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) return false;
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == size;
    inflateEnd(&stream);
    return is_whole;
}

#include "base/compress.h"
#include <stdlib.h>
#include <zstd.h>

static char *unless_failed(char *bytes, size_t result) {
    if (!ZSTD_isError(result)) return bytes;
    free(bytes);
    return NULL;
}

char *compress_bytes(const char *bytes, size_t size, size_t *packed_size) {
    size_t bound = ZSTD_compressBound(size);
    char *packed = malloc(bound);
    if (!packed) return NULL;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    *packed_size = ZSTD_compress2(context, packed, bound, bytes, size);
    ZSTD_freeCCtx(context);
    return unless_failed(packed, *packed_size);
}

char *decompress_bytes(const char *packed, size_t packed_size, size_t limit, size_t *size) {
    unsigned long long stated = ZSTD_getFrameContentSize(packed, packed_size);
    char *bytes = stated <= limit ? malloc(stated + 1) : NULL;
    if (!bytes) return NULL;
    *size = ZSTD_decompress(bytes, stated, packed, packed_size);
    return unless_failed(bytes, *size);
}

#include <stddef.h>

typedef struct sqlite3 sqlite3;

enum { BULK_COLUMNS = 20 };

// The rows that the table _offered has, packed as in bulk.go.
typedef struct {
    const unsigned char *packed;
    size_t size;
    int columns;
} bulk_offer;

// Returns a connection's offer, which lasts as long as it does, or NULL on failure. The first call makes the table.
bulk_offer *bulk_offer_of(sqlite3 *db);

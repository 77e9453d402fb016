//go:build cgo

// The virtual table _offered, which reads packed rows.

#include <stdlib.h>
#include <string.h>

#include "sqlite.h"
#include "table.h"

enum { NULL_VALUE, INTEGER, FLOAT, TEXT, BLOB };

// The bytes of a value's kind and number.
enum { HEAD = 1 + 8 };

typedef struct {
    sqlite3_vtab base;
    const bulk_offer *offer;
} table;

typedef struct {
    sqlite3_vtab_cursor base;
    bulk_offer rest;
    int has_row;
    const unsigned char *values[BULK_COLUMNS];
} cursor;

static uint64_t number_of(const unsigned char *value) {
    uint64_t number;
    memcpy(&number, value + 1, sizeof number);
    return number;
}

// Returns 0 unless a whole value lies within the bytes left.
static size_t size_of(const unsigned char *value, size_t left) {
    if (left > 0 && *value == NULL_VALUE) return 1;
    if (left < HEAD || *value > BLOB) return 0;
    if (*value < TEXT) return HEAD;
    return number_of(value) <= left - HEAD ? HEAD + number_of(value) : 0;
}

static int next_row(sqlite3_vtab_cursor *base) {
    cursor *c = (cursor *)base;
    bulk_offer rest = c->rest;
    c->has_row = rest.size > 0;
    for (int i = 0; c->has_row && i < rest.columns; i++) {
        size_t size = size_of(rest.packed, rest.size);
        if (size == 0) return SQLITE_MISUSE;
        c->values[i] = rest.packed;
        rest.packed += size;
        rest.size -= size;
    }
    c->rest = rest;
    return SQLITE_OK;
}

static int first_row(sqlite3_vtab_cursor *base, int plan, const char *plan_text, int argc, void *argv) {
    ((cursor *)base)->rest = *((table *)base->table)->offer;
    return next_row(base);
}

static int is_at_end(sqlite3_vtab_cursor *base) { return !((cursor *)base)->has_row; }

// Text and blobs are not copied, as the offer outlasts the statement.
static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    cursor *c = (cursor *)base;
    if (column >= c->rest.columns) return SQLITE_MISUSE;
    const unsigned char *value = c->values[column];
    double real;
    switch (*value) {
    case INTEGER:
        sqlite3_result_int64(result, (int64_t)number_of(value));
        break;
    case FLOAT:
        memcpy(&real, value + 1, sizeof real);
        sqlite3_result_double(result, real);
        break;
    case TEXT:
        sqlite3_result_text64(result, (const char *)value + HEAD, number_of(value), NULL, SQLITE_UTF8);
        break;
    case BLOB:
        sqlite3_result_blob64(result, value + HEAD, number_of(value), NULL);
        break;
    }
    return SQLITE_OK;
}

static int read_rowid(sqlite3_vtab_cursor *base, int64_t *rowid) {
    *rowid = (int64_t)((cursor *)base)->rest.size;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **opened) {
    *opened = calloc(1, sizeof(cursor));
    return *opened ? SQLITE_OK : SQLITE_NOMEM;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    free(base);
    return SQLITE_OK;
}

static int plan_full_scan(sqlite3_vtab *base, void *plan) { return SQLITE_OK; }

static int connect_table(sqlite3 *db, void *offer, int argc, const char *const *argv, sqlite3_vtab **connected, char **error) {
    int status = sqlite3_declare_vtab(db, "CREATE TABLE x (c0, c1, c2, c3, c4, c5, c6, c7, c8, c9,"
                                          " c10, c11, c12, c13, c14, c15, c16, c17, c18, c19)");
    if (status != SQLITE_OK) return status;
    table *t = calloc(1, sizeof(table));
    if (!t) return SQLITE_NOMEM;
    t->offer = offer;
    *connected = &t->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *base) {
    free(base);
    return SQLITE_OK;
}

// Without create, the table is there under the module's name, and leaves no trace in the schema.
static const sqlite3_module module = {
    .version = 1, .connect = connect_table, .disconnect = disconnect_table, .best_index = plan_full_scan,
    .open = open_cursor, .close = close_cursor, .filter = first_row, .next = next_row, .eof = is_at_end,
    .column = read_column, .rowid = read_rowid,
};

bulk_offer *bulk_offer_of(sqlite3 *db) {
    static const char name[] = "_offered";
    bulk_offer *offer = sqlite3_get_clientdata(db, name);
    if (offer) return offer;
    offer = calloc(1, sizeof(bulk_offer));
    if (!offer || sqlite3_create_module_v2(db, name, &module, offer, free) != SQLITE_OK) return NULL;
    return sqlite3_set_clientdata(db, name, offer, NULL) == SQLITE_OK ? offer : NULL;
}

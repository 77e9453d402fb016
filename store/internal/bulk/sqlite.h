// What table.c uses of SQLite's interface, which SQLite keeps stable. The driver has the code, but cgo cannot reach its header.

#include <stdint.h>

enum { SQLITE_OK = 0, SQLITE_NOMEM = 7, SQLITE_MISUSE = 21, SQLITE_UTF8 = 1 };

typedef struct sqlite3 sqlite3;
typedef struct sqlite3_context sqlite3_context;
typedef struct sqlite3_module sqlite3_module;
typedef void (*sqlite3_destructor)(void *);

typedef struct {
    const sqlite3_module *module;
    int references;
    char *error;
} sqlite3_vtab;

typedef struct {
    sqlite3_vtab *table;
} sqlite3_vtab_cursor;

// Version 1.
struct sqlite3_module {
    int version;
    void *create;
    int (*connect)(sqlite3 *, void *, int, const char *const *, sqlite3_vtab **, char **);
    int (*best_index)(sqlite3_vtab *, void *);
    int (*disconnect)(sqlite3_vtab *);
    void *destroy;
    int (*open)(sqlite3_vtab *, sqlite3_vtab_cursor **);
    int (*close)(sqlite3_vtab_cursor *);
    int (*filter)(sqlite3_vtab_cursor *, int, const char *, int, void *);
    int (*next)(sqlite3_vtab_cursor *);
    int (*eof)(sqlite3_vtab_cursor *);
    int (*column)(sqlite3_vtab_cursor *, sqlite3_context *, int);
    int (*rowid)(sqlite3_vtab_cursor *, int64_t *);
    void *update, *begin, *sync, *commit, *rollback, *find_function, *rename;
};

int sqlite3_create_module_v2(sqlite3 *, const char *, const sqlite3_module *, void *, sqlite3_destructor);
int sqlite3_declare_vtab(sqlite3 *, const char *);
void *sqlite3_get_clientdata(sqlite3 *, const char *);
int sqlite3_set_clientdata(sqlite3 *, const char *, void *, sqlite3_destructor);
void sqlite3_result_int64(sqlite3_context *, int64_t);
void sqlite3_result_double(sqlite3_context *, double);
void sqlite3_result_text64(sqlite3_context *, const char *, uint64_t, sqlite3_destructor, unsigned char);
void sqlite3_result_blob64(sqlite3_context *, const void *, uint64_t, sqlite3_destructor);

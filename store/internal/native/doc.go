// Package native reaches the parts of SQLite's C interface that the driver leaves out. They only save time, so where they
// cannot be reached, callers do without.
package native

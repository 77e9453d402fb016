version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      # Printing to a terminal or a buffer, and closing what was only read, have no failure worth handling.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*database/sql.Rows).Close
        - (*database/sql.Stmt).Close
    # Imports move one way, as the data does: see docs/architecture.md.
    depguard:
      rules:
        rules:
          files: ["${base-path}/rules/**", "!$test"]
          deny:
            - { pkg: corpusscan/, desc: rules imports nothing of ours }
        scan:
          files: ["${base-path}/scan/**", "!$test"]
          deny:
            - { pkg: corpusscan/store, desc: scan imports only rules }
            - { pkg: corpusscan/report, desc: scan imports only rules }
            - { pkg: database/sql, desc: only store talks to the database }
        scan-internal:
          files: ["${base-path}/scan/internal/**", "!${base-path}/scan/internal/scantest/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan$, desc: "scan is the public face of its internal packages, which never import it" }
        address:
          files: ["${base-path}/scan/internal/address/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan/, desc: address imports nothing of scan }
        walk:
          files: ["${base-path}/scan/internal/walk/**", "${base-path}/scan/internal/stamp/**", "!$test"]
          list-mode: lax
          allow: [corpusscan/scan/internal/address, corpusscan/scan/internal/walk]
          deny:
            - { pkg: corpusscan/scan/, desc: the walk and the stamps know nothing of what is in a file }
        binding:
          files: ["${base-path}/scan/internal/binding/**", "!$test"]
          list-mode: lax
          allow: [corpusscan/scan/internal/address, corpusscan/scan/internal/decode, corpusscan/scan/internal/template]
          deny:
            - { pkg: corpusscan/scan/, desc: a binding is told about a record by the worker }
        worker:
          files: ["${base-path}/scan/internal/worker/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan/internal/format/, desc: the workers know the list of formats and no single one }
            - { pkg: corpusscan/scan/internal/observe, desc: the workers are handed their observers }
            - { pkg: corpusscan/scan/internal/stamp, desc: the workers read whatever they are given }
        observe:
          files: ["${base-path}/scan/internal/{compare,observe,search,tree}/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan/internal/format, desc: an observer works for every format }
        decoding:
          files: ["${base-path}/scan/internal/{codec,decode,format,infer,shape,template}/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan/internal/binding, desc: the worker hands a decoder what it needs }
            - { pkg: corpusscan/scan/internal/observe, desc: the worker hands a decoder what it needs }
            - { pkg: corpusscan/scan/internal/stamp, desc: the worker hands a decoder what it needs }
            - { pkg: corpusscan/scan/internal/walk, desc: the worker hands a decoder what it needs }
            - { pkg: corpusscan/scan/internal/worker, desc: the worker hands a decoder what it needs }
        infer:
          files: ["${base-path}/scan/internal/infer/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan/internal/format, desc: the search knows no format }
        dbpf:
          files: ["${base-path}/scan/internal/format/dbpf/**", "!$test"]
          list-mode: lax
          allow: [corpusscan/scan/internal/format/dbpf, corpusscan/scan/internal/format/media]
          deny:
            - { pkg: corpusscan/scan/internal/format/, desc: "dbpf imports no game: the list of formats hands it its games" }
        formats:
          files: ["${base-path}/scan/internal/format/*/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan/internal/format$, desc: a format never imports the list of formats }
        store:
          files: ["${base-path}/store/**", "!$test"]
          deny:
            - { pkg: corpusscan/report, desc: store imports only scan and rules }
        report:
          files: ["${base-path}/report/**", "!$test"]
          deny:
            - { pkg: corpusscan/scan, desc: a report gets everything through the store }
        report-internal:
          files: ["${base-path}/report/internal/**", "!$test"]
          deny:
            - { pkg: corpusscan/report$, desc: "report is the public face of its internal packages, which never import it" }
            - { pkg: corpusscan/report/internal/frontpage, desc: no page imports another }
            - { pkg: corpusscan/report/internal/filespage, desc: no page imports another }
            - { pkg: corpusscan/report/internal/typepage, desc: no page imports another }
        report-writers:
          files: ["${base-path}/report/internal/{changes,document,listing,machine}/**", "!$test"]
          deny:
            - { pkg: corpusscan/report/internal/digest, desc: the writers are handed what to write }
            - { pkg: corpusscan/report/internal/page, desc: the writers are handed what to write }
        digest:
          files: ["${base-path}/report/internal/digest/**", "!$test"]
          deny:
            - { pkg: corpusscan/report/internal/document, desc: the digest knows no markup }
            - { pkg: corpusscan/report/internal/page, desc: the digest knows no markup }
        shared:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [corpusscan/internal/]
          deny:
            - { pkg: corpusscan/, desc: what every layer shares imports no layer }
        fixtures:
          files: ["$all", "!$test", "!${base-path}/scan/internal/fixture/**", "!${base-path}/scan/internal/scantest/**"]
          deny:
            - { pkg: corpusscan/scan/internal/fixture, desc: builders are for tests }
  exclusions:
    rules:
      # Only the assembly reads these tables and constants.
      - { path: refpack/fast_amd64\.go, linters: [unused] }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

-- One row for each request. Until it is settled, its tokens and its cost are the worst case.
CREATE TABLE calls (
    id            INTEGER PRIMARY KEY,
    at            TEXT    NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    scope         TEXT,
    purpose       TEXT    NOT NULL,
    model         TEXT    NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost          REAL, -- NULL where no prices were set
    settled       INTEGER NOT NULL DEFAULT FALSE
) STRICT;

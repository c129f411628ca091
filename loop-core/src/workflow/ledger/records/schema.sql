-- The ledger that was last approved for the project in each folder.
CREATE TABLE projects (
    dir    TEXT PRIMARY KEY,
    text   TEXT NOT NULL,
    digest TEXT NOT NULL
);

-- Each `body` is JSON. A later row has a greater `seq`.
CREATE TABLE drafts (
    seq     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL,
    state   TEXT NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX drafts_by_state ON drafts (project, state);

CREATE TABLE runs (
    seq     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX runs_by_project ON runs (project);

-- What a run found for a requirement. The passing trial of an approved draft is one too, under
-- the draft's id and with no body.
CREATE TABLE results (
    seq         INTEGER PRIMARY KEY,
    run         TEXT NOT NULL,
    project     TEXT NOT NULL,
    requirement TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    state       TEXT NOT NULL,
    source      TEXT NOT NULL,
    body        TEXT,
    UNIQUE (run, requirement)
);
CREATE INDEX results_by_requirement ON results (project, requirement, revision);

-- The hash of each file in a version of the source.
CREATE TABLE sources (
    version TEXT PRIMARY KEY,
    body    TEXT NOT NULL
);

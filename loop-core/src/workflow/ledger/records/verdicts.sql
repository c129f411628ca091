-- The latest time that a flow had each verdict, in a check or a trial. `flow` is a hash of it and of
-- the preview, and `loads` is JSON.
CREATE TABLE verdicts (
    seq     INTEGER PRIMARY KEY AUTOINCREMENT,
    project TEXT NOT NULL,
    flow    TEXT NOT NULL,
    verdict TEXT NOT NULL,
    source  TEXT NOT NULL,
    loads   TEXT NOT NULL,
    UNIQUE (project, flow, verdict)
);

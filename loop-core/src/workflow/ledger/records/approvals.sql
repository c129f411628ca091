-- `project` is the same for every worktree of a repository, and `parts` is JSON: the files of
-- loop.d. A row with no project has yet to give its tables to `approvals`.
ALTER TABLE projects ADD COLUMN project TEXT;
ALTER TABLE projects ADD COLUMN parts TEXT NOT NULL DEFAULT '{}';

-- Each version of a requirement or a preview that was approved. `dir` is the folder that must keep
-- it until it is committed.
CREATE TABLE approvals (
    seq     INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    seal    TEXT NOT NULL,
    body    TEXT NOT NULL,
    dir     TEXT,
    UNIQUE (project, seal)
);

-- What a commit brought into the ledger, and a person has let go.
CREATE TABLE waivers (
    project TEXT NOT NULL,
    seal    TEXT NOT NULL,
    hash    TEXT NOT NULL,
    PRIMARY KEY (project, seal, hash)
);

-- The commits with which a project's approved ledgers have begun. A history with none is a stranger.
CREATE TABLE roots (
    project TEXT NOT NULL,
    hash    TEXT NOT NULL,
    PRIMARY KEY (project, hash)
);

-- The seals in the history of what a folder last had checked out, so that it is walked once.
CREATE TABLE sightings (
    dir   TEXT PRIMARY KEY,
    heads TEXT NOT NULL,
    body  TEXT NOT NULL
);

-- The flow that a result is of, as JSON. A trial from before this column counts for any.
ALTER TABLE results ADD COLUMN flow TEXT;
UPDATE results SET flow = json_extract(body, '$.flow');

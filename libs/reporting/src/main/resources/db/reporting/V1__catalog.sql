CREATE SCHEMA catalog;

-- Holds version N as the table tN, with the columns c1, c2 and so on. Users' names stay in the catalog, so any name will do.
CREATE SCHEMA stored;

CREATE TABLE catalog.versions (
    id               bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    column_names     text[] NOT NULL,
    column_types     text[] NOT NULL,
    key_columns      text[] NOT NULL,
    -- Null unless the table holds opted-out records in clear.
    kept_when_masked text[],
    row_count        bigint NOT NULL DEFAULT 0,
    byte_count       bigint NOT NULL DEFAULT 0,
    -- When the clean-up first saw that no name points here.
    retired_at       timestamptz
);

-- A name's row outlives its table, so that the fence does too.
CREATE TABLE catalog.tables (
    name         text COLLATE "C" PRIMARY KEY,
    version_id   bigint UNIQUE REFERENCES catalog.versions,
    -- The fence: the last writer's admission number, and which of that job's writes it was.
    admission    bigint NOT NULL DEFAULT -1,
    ordinal      integer NOT NULL DEFAULT -1,
    description  text,
    subscription text,
    job_id       text,
    query        text,
    created_at   timestamptz,
    modified_at  timestamptz
);

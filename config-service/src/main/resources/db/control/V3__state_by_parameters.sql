-- A bookmark becomes one cursor or baseline, kept with the parameter values of the job that left it.
ALTER TABLE bookmark RENAME TO bookmark_whole;
ALTER INDEX bookmark_pkey RENAME TO bookmark_whole_pkey;

CREATE TABLE bookmark (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  subscription text NOT NULL,
  kind         text NOT NULL,
  name         text NOT NULL,
  parameters   text NOT NULL,
  body         text NOT NULL
);
CREATE INDEX bookmark_of_subscription ON bookmark (subscription, id);

-- PostgreSQL's JSON can't hold the NUL character, which a note or a cursor may quote.
CREATE FUNCTION pg_temp.readable(body text) RETURNS json LANGUAGE sql STRICT
  RETURN CAST(regexp_replace(body, '(?<!\\)((?:\\\\)*)\\u0000', '\1', 'g') AS json);

-- What there is belongs to the values of the last successful job, and of the job that it followed.
INSERT INTO bookmark (subscription, kind, name, parameters, body)
SELECT b.subscription, kinds.kind, entry.key, CAST(coalesce(last.parameters, '{}') AS text), CAST(entry.value AS text)
FROM bookmark_whole b
  CROSS JOIN (VALUES ('CURSOR', 'cursors'), ('BASELINE', 'baselines')) kinds (kind, field)
  CROSS JOIN json_each(pg_temp.readable(b.body) -> kinds.field) entry
  LEFT JOIN LATERAL (
    SELECT CAST(own.origin -> 'parameters' AS jsonb)
      || coalesce(CAST(pg_temp.readable(leader.lifecycle) #> '{origin,parameters}' AS jsonb), '{}') AS parameters
    FROM (
      SELECT origin
      FROM (SELECT number, pg_temp.readable(lifecycle) -> 'origin' AS origin FROM job
            WHERE subscription = b.subscription AND purpose = 'RUN' AND state = 'SUCCEEDED') succeeded
      WHERE origin #>> '{context,testMode}' = 'false'
      ORDER BY number DESC LIMIT 1) own
      LEFT JOIN job leader ON leader.id = own.origin #>> '{context,trigger,jobId}') last ON true;

DROP TABLE bookmark_whole;
DROP FUNCTION pg_temp.readable;

-- How much of its dataset's rows a stream has, and by which columns. It is not known of the streams that are there already.
ALTER TABLE stream ADD extent text, ADD key text NOT NULL DEFAULT '[]';

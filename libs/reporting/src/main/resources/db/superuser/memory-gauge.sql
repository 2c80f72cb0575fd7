-- Lets the owner of the reporting database see how much memory a query holds, so that Millrace can stop one that runs away.
-- Run it in that database as a superuser, on a server under Linux. It gives the owner this one number and no file's content.
-- It has a schema of its own, since the first migration needs "public" empty. Backups leave it out with the sandboxes.
DROP SCHEMA IF EXISTS sandbox_gauge CASCADE;
CREATE SCHEMA sandbox_gauge;

CREATE FUNCTION sandbox_gauge.memory_of(login name) RETURNS bigint
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$
  SELECT 1024 * coalesce(max(substring(pg_read_file('/proc/' || pid || '/status', true) FROM 'RssAnon:\s*(\d+)')::bigint), 0)
  FROM pg_stat_activity WHERE usename = login
$$;

REVOKE ALL ON FUNCTION sandbox_gauge.memory_of(name) FROM PUBLIC;
GRANT USAGE ON SCHEMA sandbox_gauge TO pg_database_owner;
GRANT EXECUTE ON FUNCTION sandbox_gauge.memory_of(name) TO pg_database_owner;

-- Lets the owner of the reporting database see how much memory a query holds, and whether it is filling the disk,
-- so that Millrace can stop one that runs away.
-- Run it in that database as a superuser, on a server under Linux. It gives the owner these two answers and no file's content.
-- It has a schema of its own, since the first migration needs "public" empty. Backups leave it out with the sandboxes.
DROP SCHEMA IF EXISTS sandbox_gauge CASCADE;
CREATE SCHEMA sandbox_gauge;

CREATE FUNCTION sandbox_gauge.memory_of(login name) RETURNS bigint
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$
  SELECT 1024 * coalesce(max(substring(pg_read_file('/proc/' || pid || '/status', true) FROM 'RssAnon:\s*(\d+)')::bigint), 0)
  FROM pg_stat_activity WHERE usename = login
$$;

-- Whether the login has temporary files while less than the reserve is free. SQL can't see free space, so df is asked,
-- and answers through its exit status.
CREATE FUNCTION sandbox_gauge.fills_disk(login name, reserve_bytes bigint) RETURNS boolean
LANGUAGE plpgsql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp
AS $$
BEGIN
  IF EXISTS (SELECT FROM pg_stat_activity, pg_ls_dir('base/pgsql_tmp', true, false) AS file
             WHERE usename = login AND starts_with(file, 'pgsql_tmp' || pid || '.')) THEN
    EXECUTE format('COPY (SELECT WHERE false) TO PROGRAM %L',
                   'set -- $(df -Pk base/pgsql_tmp | tail -n 1); test -z "$4" || test "$4" -ge ' || reserve_bytes / 1024);
  END IF;
  RETURN false;
EXCEPTION WHEN external_routine_exception THEN
  RETURN true;
END $$;

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA sandbox_gauge FROM PUBLIC;
GRANT USAGE ON SCHEMA sandbox_gauge TO pg_database_owner;
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA sandbox_gauge TO pg_database_owner;

-- When an unfinished job runs out of time. Those that are running already get the default timeout from now on.
ALTER TABLE job ADD deadline timestamptz;
UPDATE job SET deadline = now() + CASE WHEN purpose = 'RUN' THEN interval '24 hours' ELSE interval '0' END
WHERE state = 'RUNNING' OR (state = 'QUEUED' AND purpose <> 'RUN');
CREATE INDEX job_deadline ON job (deadline) WHERE deadline IS NOT NULL;

ALTER TABLE worker ADD interactive_slots integer NOT NULL DEFAULT 0;

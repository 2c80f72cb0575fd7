-- A help desk in MySQL or MariaDB. The first five cases were made to try the system out.
CREATE TABLE team (id int PRIMARY KEY, active tinyint(1));
INSERT INTO team VALUES (1, 1), (2, 0);

CREATE TABLE test (
  case_key int,
  team_id  int,
  customer varchar(60),
  subject  text,
  urgent   tinyint(1),
  status   varchar(10),
  created  datetime,
  changed  datetime,
  INDEX (changed)
);
INSERT INTO test VALUES
  (1, 1, 'tester@example.org', 'Trying it out', 0, 'open', '2026-01-05 09:00', '2026-01-05 09:00'),
  (6, 1, 'ada@example.org', 'The invoice shows the wrong address', 1, 'open', '2026-02-01 10:00', '2026-02-01 10:00'),
  (6, 1, 'ada@example.org', 'The invoice shows the wrong address', 1, 'open', '2026-02-01 10:00', '2026-02-01 10:00'),
  (7, 1, 'bo@example.org', 'No parcel', 0, 'open', '2026-02-02 11:00', '2026-02-02 11:00'),
  (8, 2, 'cy@example.org', 'With a former team', 0, 'open', '2026-02-03 12:00', '2026-02-03 12:00'),
  (9, 1, 'di@example.org', 'From last year', 0, 'open', '2025-12-30 13:00', '2026-02-04 13:00');

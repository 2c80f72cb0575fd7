-- The store is marked with this value, so that no second control database shares it.
CREATE TABLE installation (mark text PRIMARY KEY);
INSERT INTO installation VALUES (gen_random_uuid());

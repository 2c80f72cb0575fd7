-- Browser sessions, and the one-time links that become one. Only the hash of the secret is kept.
CREATE TABLE console_session (
  sha256       text PRIMARY KEY,
  is_link      boolean NOT NULL,
  name         text NOT NULL,
  role         text NOT NULL,
  -- The token that signed in; null after single sign-on.
  token_sha256 text,
  expires_at   timestamptz NOT NULL
);

CREATE TABLE favourite (
  owner text NOT NULL,
  list  text NOT NULL,
  name  text NOT NULL,
  PRIMARY KEY (owner, list, name)
);

CREATE TABLE saved_view (
  owner text NOT NULL,
  list  text NOT NULL,
  name  text NOT NULL,
  query text NOT NULL,
  PRIMARY KEY (owner, list, name)
);

CREATE INDEX job_ended ON job (finished_at) WHERE purpose = 'RUN';

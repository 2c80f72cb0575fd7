SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SEQUENCE public.admission
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.bookmark (
    subscription text NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.console_session (
    sha256 text NOT NULL,
    is_link boolean NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    token_sha256 text,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.favourite (
    owner text NOT NULL,
    list text NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.job (
    id text NOT NULL,
    number bigint NOT NULL,
    subscription text NOT NULL,
    purpose text NOT NULL,
    trigger_type text NOT NULL,
    scheduled_for timestamp with time zone,
    idempotency_key text,
    queries character varying[] NOT NULL,
    locks character varying[] NOT NULL,
    connections character varying[] NOT NULL,
    plan text NOT NULL,
    lifecycle text NOT NULL,
    bindings text,
    superseded boolean NOT NULL,
    data text NOT NULL,
    state text NOT NULL,
    stage text,
    not_before timestamp with time zone,
    worker text,
    finished_at timestamp with time zone
);
CREATE TABLE public.job_log (
    job_id text NOT NULL,
    id bigint NOT NULL,
    execution_id text NOT NULL,
    chunk integer NOT NULL,
    lines text NOT NULL
);
ALTER TABLE public.job_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.job_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.job ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.job_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.notification (
    id bigint NOT NULL,
    job_id text NOT NULL,
    recipient text NOT NULL,
    notice text,
    state text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    error text
);
ALTER TABLE public.notification ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    event_id text NOT NULL,
    subscription text NOT NULL,
    job_id text NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    body text NOT NULL
);
ALTER TABLE public.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.revision (
    id bigint NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    number integer NOT NULL,
    body text,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL,
    saved_at timestamp with time zone NOT NULL,
    saved_by text NOT NULL
);
ALTER TABLE public.revision ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.revision_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.saved_view (
    owner text NOT NULL,
    list text NOT NULL,
    name text NOT NULL,
    query text NOT NULL
);
CREATE TABLE public.schedule (
    subscription text NOT NULL,
    next_fire_at timestamp with time zone NOT NULL
);
CREATE TABLE public.skipped_slot (
    id bigint NOT NULL,
    subscription text NOT NULL,
    slot timestamp with time zone NOT NULL,
    reason text NOT NULL
);
ALTER TABLE public.skipped_slot ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.skipped_slot_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.stream (
    id bigint NOT NULL,
    job_id text NOT NULL,
    subscription text NOT NULL,
    dataset text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    body text NOT NULL,
    unmasked boolean NOT NULL
);
ALTER TABLE public.stream ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.stream_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.token (
    name text NOT NULL,
    role text NOT NULL,
    sha256 text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL
);
CREATE TABLE public.webhook_secret (
    id bigint NOT NULL,
    connection text NOT NULL,
    secret text NOT NULL
);
ALTER TABLE public.webhook_secret ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhook_secret_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE UNLOGGED TABLE public.worker (
    id text NOT NULL,
    stage text NOT NULL,
    slots integer NOT NULL,
    stamp bigint NOT NULL,
    heard_at timestamp with time zone NOT NULL
);
INSERT INTO public.bookmark VALUES ('contacts', '{"cursors":{"contact":{"value":"2020-01-02 10:00:00+00","kind":"time","fingerprint":"35517f8dc83a4bd45212914c0f6d6c8874d849d9672d76f29e4f4c657396cdc5","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/e08a050a-0baa-4580-aa86-ad8a3762fbe2/3081f11d-57e9-42f5-8bb1-a1cf09b0a075-2-delivered.csv","rows":1,"bytes":25,"crc32c":2101533676}]},"overlap":{"floor":"2020-01-02 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"email","type":"text"},{"name":"opted_out","type":"boolean"},{"name":"changed","type":"timestamp with time zone"}]}}},"baselines":{}}');
INSERT INTO public.bookmark VALUES ('people', '{"cursors":{"person":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"619621e5dd9f0d29bf98f370905ef029a1e4262b4d4844f1d3864b3bb2987789","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/bc7eabcc-1c9c-450d-bcb7-a792981f11ea-2-delivered.csv","rows":1,"bytes":25,"crc32c":3225405365}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"}]}}},"baselines":{}}');
INSERT INTO public.bookmark VALUES ('sale_changes', '{"cursors":{},"baselines":{"result":{"columns":[{"name":"id","type":"text"},{"name":"amount","type":"text"},{"name":"key_length","type":"integer"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-1-rows.csv","rows":2,"bytes":24,"crc32c":3197051152}]}}}');
INSERT INTO public.bookmark VALUES ('joined_deltas', '{"cursors":{"person":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"1c3694dd65d32e99736f8dec7501193383cceaeb2cdf50a3b3b776e1dffbadb7","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-4-delivered.csv","rows":1,"bytes":25,"crc32c":3530933774}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}]}},"sale":{"value":"2","kind":"wholeNumber","fingerprint":"c06137f38f6db56e14062c11495e49822037a185db1e9dd05f1bd3342c69ec67","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-2-delivered.csv","rows":2,"bytes":50,"crc32c":4289608324}]},"overlap":{"floor":"2","holds":[{"transactions":[],"until":"2027-01-04T19:07:13.633Z"}],"columns":[{"name":"id","type":"integer"},{"name":"person","type":"integer"},{"name":"amount","type":"numeric(8,2)"}]}}},"baselines":{}}');
INSERT INTO public.bookmark VALUES ('inbox', '{"cursors":{"input":{"value":"2027-01-04T19:06:09.378090948Z","kind":"time","fingerprint":"files","delivered":{"columns":[{"name":"path","type":"text"},{"name":"state","type":"text"}],"parts":[{"key":"jobs/849d598a-975a-492f-82e7-7c16fa8df830/757a8787-ffdc-4bf0-86b0-a615697d067e-2-read-files.csv","rows":1,"bytes":49,"crc32c":2658516353}]}}},"baselines":{}}');
INSERT INTO public.bookmark VALUES ('chosen_in_query', '{"cursors":{"person":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"1c3694dd65d32e99736f8dec7501193383cceaeb2cdf50a3b3b776e1dffbadb7","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/beee2302-a92e-452a-ae27-e5e4ebea7294-2-delivered.csv","rows":1,"bytes":25,"crc32c":3530933774}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}]}}},"baselines":{}}');
INSERT INTO public.bookmark VALUES ('chosen_in_filter', '{"cursors":{"result":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"8364d99de5d97b4572f3450496da5008aaa73877a10be932c99ffe8307430097","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/911461d4-e76c-4b40-afd2-7440768831c0/5f4f1b97-b4be-4a54-b8c7-fc366c4846d0-2-delivered.csv","rows":1,"bytes":25,"crc32c":2919394196}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"}]}}},"baselines":{}}');
INSERT INTO public.console_session VALUES ('2f82fa28e120b26b46506580e73d7cc1f026f9a85215a2b6847561722b381ed0', true, 'admin', 'ADMIN', '55c052b19fcaec71e65ca4d27f51695affb7e8ca9219d6b2070386e6d92620e8', '2027-01-04 20:06:06.962+00');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'control', 'SQL', 'db/control/V1__control.sql', -1714579706, 'control', '2027-01-04 19:06:03.0892', 67, true);
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('e08a050a-0baa-4580-aa86-ad8a3762fbe2', 1, 'contacts', 'RUN', 'MANUAL', NULL, NULL, '{}', '{subscription:contacts}', '{shop}', '{"purpose":"run","subscription":{"name":"contacts","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"model":"contacts","enabled":true,"objects":"all","includeReference":false,"maskOptOuts":true,"delta":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"U9NP34biXbTxQGNkJzhdWs3bCShVF+lk6MVMf9W15UnoO8yJA/OTmxo="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"e08a050a-0baa-4580-aa86-ad8a3762fbe2","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:10.056Z","time":"2027-01-04T19:06:10Z","admission":0,"fiscalYearStart":1},"parameters":{},"steps":[]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:10.118Z","finishedAt":"2027-01-04T19:06:10.726Z"},{"name":"transform","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:10.748Z","finishedAt":"2027-01-04T19:06:11.183Z"}],"results":{"extracts":[{"name":"contact","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"email","type":"text"},{"name":"opted_out","type":"boolean"},{"name":"changed","type":"timestamp with time zone"}],"parts":[{"key":"jobs/e08a050a-0baa-4580-aa86-ad8a3762fbe2/3081f11d-57e9-42f5-8bb1-a1cf09b0a075-3-extract.csv","rows":2,"bytes":67,"crc32c":1284718606}]},"changesOnly":false,"cursor":{"value":"2020-01-02 10:00:00+00","kind":"time","fingerprint":"35517f8dc83a4bd45212914c0f6d6c8874d849d9672d76f29e4f4c657396cdc5","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/e08a050a-0baa-4580-aa86-ad8a3762fbe2/3081f11d-57e9-42f5-8bb1-a1cf09b0a075-2-delivered.csv","rows":1,"bytes":25,"crc32c":2101533676}]},"overlap":{"floor":"2020-01-02 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"email","type":"text"},{"name":"opted_out","type":"boolean"},{"name":"changed","type":"timestamp with time zone"}]}},"moves":[],"notes":["Read everything: there is no cursor yet"],"key":["id"]}],"steps":[],"tables":[],"files":[{"report":{"name":"contact.csv","rows":2,"bytes":94,"sha256":"7545304b66878d4d9381db0874c5bb17f2bb9c24528b799437aed137eeb99913","locations":["files:outbound/contacts/e08a050a-0baa-4580-aa86-ad8a3762fbe2/contact.csv"]},"prefix":"id,email,opted_out,changed\n","parts":[{"key":"jobs/e08a050a-0baa-4580-aa86-ad8a3762fbe2/3081f11d-57e9-42f5-8bb1-a1cf09b0a075-3-extract.csv","rows":2,"bytes":67,"crc32c":1284718606}]}],"parameters":{}},"admission":1,"endings":1,"startedAt":"2027-01-04T19:06:10.101Z","finishedAt":"2027-01-04T19:06:11.183Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:11.183+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('da3ee1aa-fde6-4dea-828b-5859a4ae66e6', 2, 'people', 'RUN', 'MANUAL', NULL, NULL, '{}', '{subscription:people,table:people}', '{shop}', '{"purpose":"run","subscription":{"name":"people","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"person","connection":"shop","as":"person","enabled":true,"columns":["id","name"],"delta":{"column":"changed"},"distinct":false,"keep":false,"pseudonymize":["name"],"maskOptOuts":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[{"dataset":"person","table":"people","key":[],"enabled":true}],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"36500d"},"queries":[],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"Cnlenk14dv564hZs9dlY8HxhbPlBqjpCRHm8FMurkJTFCTHWuHp9qA4="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"da3ee1aa-fde6-4dea-828b-5859a4ae66e6","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:11.564Z","time":"2027-01-04T19:06:11Z","admission":0,"fiscalYearStart":1},"parameters":{},"steps":[]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:11.575Z","finishedAt":"2027-01-04T19:06:11.682Z"},{"name":"transform","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:11.695Z","finishedAt":"2027-01-04T19:06:11.945Z"}],"results":{"extracts":[{"name":"person","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"}],"parts":[{"key":"jobs/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/bc7eabcc-1c9c-450d-bcb7-a792981f11ea-1-extract.csv","rows":3,"bytes":201,"crc32c":3501507620}]},"changesOnly":false,"cursor":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"619621e5dd9f0d29bf98f370905ef029a1e4262b4d4844f1d3864b3bb2987789","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/bc7eabcc-1c9c-450d-bcb7-a792981f11ea-2-delivered.csv","rows":1,"bytes":25,"crc32c":3225405365}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"}]}},"moves":[],"notes":["Read everything: there is no cursor yet"],"key":["id"]}],"steps":[],"tables":[{"name":"people","rows":3}],"files":[{"report":{"name":"person.csv","rows":3,"bytes":209,"sha256":"d52822f90659dd79bf730de5ce0fd9fe91e784eea55d9692c67fa950d011411d","locations":["files:outbound/people/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/person.csv"]},"prefix":"id,name\n","parts":[{"key":"jobs/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/bc7eabcc-1c9c-450d-bcb7-a792981f11ea-1-extract.csv","rows":3,"bytes":201,"crc32c":3501507620}]}],"parameters":{}},"admission":2,"endings":1,"startedAt":"2027-01-04T19:06:11.571Z","finishedAt":"2027-01-04T19:06:11.945Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:11.945+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 3, 'sale_changes', 'RUN', 'MANUAL', NULL, NULL, '{sales}', '{subscription:sale_changes,table:sales__t}', '{shop}', '{"purpose":"run","subscription":{"name":"sale_changes","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[{"query":"sales","enabled":true},{"enabled":true,"changes":{"key":["id"],"ignore":[]}}],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[{"name":"sales","engine":"postgres","sql":"SELECT id, amount, length({{key}}) AS key_length FROM sale__csv","parameters":[{"type":"encrypted","name":"key","value":"7+Vm/um4rBIQbYJRzHahEF+A5c/UhaNI7317yg2lFdp+s3T05KsVnMq3Qy7a"}],"inputs":[],"output":{"file":"result","lookupTable":"sales"},"unmasked":false}],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"dzB1Xtitw6y5kARMSetO7l3RGWeitHS5cxRUMxjt1vFI325kBN2pG5w="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"59b5596b-0f81-4e83-b351-9b2f166b9d00","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:12.159Z","time":"2027-01-04T19:06:12Z","admission":0,"fiscalYearStart":1},"parameters":{},"steps":[{"type":"query","name":"sales","query":"sales","engine":"postgres","sql":"SELECT id, amount, length({{key}}) AS key_length FROM sale__csv","outputs":["result.csv","sales__t"]},{"type":"changes","name":"changes","outputs":[]}]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:12.170Z","finishedAt":"2027-01-04T19:06:12.244Z"},{"name":"transform","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:12.249Z","finishedAt":"2027-01-04T19:06:12.561Z"},{"name":"lookup","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:12.567Z","finishedAt":"2027-01-04T19:06:13.113Z"},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:13.130Z","finishedAt":"2027-01-04T19:06:13.246Z"}],"results":{"extracts":[{"name":"sale","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"amount","type":"numeric(8,2)"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/1b5616e8-d93f-4df3-bee7-54da52c922af-1-extract.csv","rows":2,"bytes":18,"crc32c":257052085}]},"changesOnly":false,"moves":[],"notes":[],"key":["id"]}],"steps":[{"report":{"type":"query","name":"sales","query":"sales","engine":"postgres","sql":"SELECT id, amount, length({{key}}) AS key_length FROM sale__csv","outputs":["result.csv","sales__t"],"rows":2,"bytesScanned":18},"datasets":{"result":{"columns":[{"name":"id","type":"text"},{"name":"amount","type":"text"},{"name":"key_length","type":"integer"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-1-rows.csv","rows":2,"bytes":24,"crc32c":3197051152}]}},"tableOutputs":[{"table":"sales__t","dataset":{"columns":[{"name":"id","type":"text"},{"name":"amount","type":"text"},{"name":"key_length","type":"integer"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-1-rows.csv","rows":2,"bytes":24,"crc32c":3197051152}]},"query":"sales"}],"baselines":{}},{"report":{"type":"changes","name":"changes","outputs":["result.csv"],"rows":2},"datasets":{"result":{"columns":[{"name":"id","type":"text"},{"name":"amount","type":"text"},{"name":"key_length","type":"integer"},{"name":"_change","type":"text"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-2-rows.csv","rows":2,"bytes":38,"crc32c":926547135}]}},"tableOutputs":[],"baselines":{"result":{"columns":[{"name":"id","type":"text"},{"name":"amount","type":"text"},{"name":"key_length","type":"integer"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-1-rows.csv","rows":2,"bytes":24,"crc32c":3197051152}]}}}],"tables":[{"name":"sales__t","rows":2}],"files":[{"report":{"name":"result.csv","rows":2,"bytes":67,"sha256":"66acc7da3ba21791f4d64a99913f7a37d7ddf262d0dfd9e7b66ac3f211a0586a","locations":["files:outbound/sale_changes/59b5596b-0f81-4e83-b351-9b2f166b9d00/result.csv"]},"prefix":"id,amount,key_length,_change\n","parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-2-rows.csv","rows":2,"bytes":38,"crc32c":926547135}]}],"parameters":{}},"admission":3,"endings":1,"startedAt":"2027-01-04T19:06:12.166Z","finishedAt":"2027-01-04T19:06:13.246Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:13.246+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('54d796a0-a16c-4182-b9e4-605cc1551def', 4, 'joined_deltas', 'RUN', 'MANUAL', NULL, NULL, '{joined}', '{subscription:joined_deltas}', '{shop}', '{"purpose":"run","subscription":{"name":"joined_deltas","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"delta":{"column":"id"},"distinct":false,"keep":false,"maskOptOuts":true},{"table":"person","connection":"shop","as":"person","enabled":true,"delta":{"column":"changed"},"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[{"query":"joined","enabled":true}],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[{"name":"joined","engine":"postgres","sql":"SELECT s.id, p.name FROM sale__csv s JOIN person__csv p ON p.id = s.person","parameters":[],"inputs":[],"output":{"file":"result"},"unmasked":false}],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"FRHuyYTKB0lJedGTZyzpv65oPApmcHv03xK9TMutbhVXaVj8yfn4jpo="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"54d796a0-a16c-4182-b9e4-605cc1551def","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:13.580Z","time":"2027-01-04T19:06:13Z","admission":0,"fiscalYearStart":1},"parameters":{},"steps":[{"type":"query","name":"joined","query":"joined","engine":"postgres","sql":"SELECT s.id, p.name FROM sale__csv s JOIN person__csv p ON p.id = s.person","outputs":["result.csv"]}]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:13.589Z","finishedAt":"2027-01-04T19:06:13.694Z"},{"name":"transform","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:13.701Z","finishedAt":"2027-01-04T19:06:13.782Z"},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:13.786Z","finishedAt":"2027-01-04T19:06:13.850Z"}],"results":{"extracts":[{"name":"sale","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"person","type":"integer"},{"name":"amount","type":"numeric(8,2)"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-1-extract.csv","rows":2,"bytes":22,"crc32c":2937416700}]},"changesOnly":false,"cursor":{"value":"2","kind":"wholeNumber","fingerprint":"c06137f38f6db56e14062c11495e49822037a185db1e9dd05f1bd3342c69ec67","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-2-delivered.csv","rows":2,"bytes":50,"crc32c":4289608324}]},"overlap":{"floor":"2","holds":[{"transactions":[],"until":"2027-01-04T19:07:13.633Z"}],"columns":[{"name":"id","type":"integer"},{"name":"person","type":"integer"},{"name":"amount","type":"numeric(8,2)"}]}},"moves":[],"notes":["Read everything: there is no cursor yet"],"key":["id"]},{"name":"person","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-3-extract.csv","rows":3,"bytes":94,"crc32c":849996952}]},"changesOnly":false,"cursor":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"1c3694dd65d32e99736f8dec7501193383cceaeb2cdf50a3b3b776e1dffbadb7","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-4-delivered.csv","rows":1,"bytes":25,"crc32c":3530933774}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}]}},"moves":[],"notes":["Read everything: there is no cursor yet"],"key":["id"]}],"steps":[{"report":{"type":"query","name":"joined","query":"joined","engine":"postgres","sql":"SELECT s.id, p.name FROM sale__csv s JOIN person__csv p ON p.id = s.person","outputs":["result.csv"],"rows":2,"bytesScanned":116},"datasets":{"result":{"columns":[{"name":"id","type":"text"},{"name":"name","type":"text"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/50f65367-c554-46a5-94df-39456ef339dd-1-rows.csv","rows":2,"bytes":11,"crc32c":490965319}]}},"tableOutputs":[],"baselines":{}}],"tables":[],"files":[{"report":{"name":"result.csv","rows":2,"bytes":19,"sha256":"99d0694abbd5ec5b7293c0ee8cd6f0f8108fd92fa425f2816fb9bcc00f657e67","locations":["files:outbound/joined_deltas/54d796a0-a16c-4182-b9e4-605cc1551def/result.csv"]},"prefix":"id,name\n","parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/50f65367-c554-46a5-94df-39456ef339dd-1-rows.csv","rows":2,"bytes":11,"crc32c":490965319}]}],"parameters":{}},"admission":4,"endings":1,"startedAt":"2027-01-04T19:06:13.585Z","finishedAt":"2027-01-04T19:06:13.850Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:13.85+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('849d598a-975a-492f-82e7-7c16fa8df830', 5, 'inbox', 'RUN', 'MANUAL', NULL, NULL, '{}', '{subscription:inbox}', '{}', '{"purpose":"run","subscription":{"name":"inbox","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"file":"inbox/*.csv","connection":"files","as":"input","enabled":true,"pick":"new","ifMissing":"fail","keep":false}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[],"connections":[{"type":"store","name":"files","prefix":"files/"}],"dataModels":[],"overrides":{},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"849d598a-975a-492f-82e7-7c16fa8df830","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:14.175Z","time":"2027-01-04T19:06:14Z","admission":0,"fiscalYearStart":1},"parameters":{},"steps":[]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:14.187Z","finishedAt":"2027-01-04T19:06:14.302Z"},{"name":"transform","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:14.306Z","finishedAt":"2027-01-04T19:06:14.371Z"}],"results":{"extracts":[{"name":"input","dataset":{"columns":[{"name":"n","type":"text"}],"parts":[{"key":"jobs/849d598a-975a-492f-82e7-7c16fa8df830/757a8787-ffdc-4bf0-86b0-a615697d067e-1-file.csv","rows":1,"bytes":2,"crc32c":3379549470}]},"changesOnly":true,"cursor":{"value":"2027-01-04T19:06:09.378090948Z","kind":"time","fingerprint":"files","delivered":{"columns":[{"name":"path","type":"text"},{"name":"state","type":"text"}],"parts":[{"key":"jobs/849d598a-975a-492f-82e7-7c16fa8df830/757a8787-ffdc-4bf0-86b0-a615697d067e-2-read-files.csv","rows":1,"bytes":49,"crc32c":2658516353}]}},"moves":[],"notes":[],"key":[]}],"steps":[],"tables":[],"files":[{"report":{"name":"input.csv","rows":1,"bytes":4,"sha256":"6ff2d84956e507dade83da732a88aa6fa02712d03af8c515633f674de9fd42bd","locations":["files:outbound/inbox/849d598a-975a-492f-82e7-7c16fa8df830/input.csv"]},"prefix":"n\n","parts":[{"key":"jobs/849d598a-975a-492f-82e7-7c16fa8df830/757a8787-ffdc-4bf0-86b0-a615697d067e-1-file.csv","rows":1,"bytes":2,"crc32c":3379549470}]}],"parameters":{}},"admission":5,"endings":1,"startedAt":"2027-01-04T19:06:14.183Z","finishedAt":"2027-01-04T19:06:14.371Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:14.371+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('9150ae2c-d659-458e-8873-c68b6d3e3391', 6, 'chosen_in_query', 'RUN', 'MANUAL', NULL, NULL, '{of_country}', '{subscription:chosen_in_query}', '{shop}', '{"purpose":"run","subscription":{"name":"chosen_in_query","type":"target","enabled":true,"testMode":false,"parameters":[{"type":"string","name":"country"}],"extract":[{"table":"person","connection":"shop","as":"person","enabled":true,"delta":{"column":"changed"},"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[{"query":"of_country","enabled":true}],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[{"name":"of_country","engine":"postgres","sql":"SELECT id FROM person__csv WHERE country = {{country}}","parameters":[],"inputs":[],"output":{"file":"result"},"unmasked":false}],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"YT8EhY9++yGSJrfVWzq0FBT2VxhwLacAzSsTjvE9v+hTR0L+nfD+qWk="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{"country":"FR"},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"9150ae2c-d659-458e-8873-c68b6d3e3391","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:14.701Z","time":"2027-01-04T19:06:14Z","admission":0,"fiscalYearStart":1},"parameters":{"country":"FR"},"steps":[{"type":"query","name":"of_country","query":"of_country","engine":"postgres","sql":"SELECT id FROM person__csv WHERE country = {{country}}","outputs":["result.csv"]}]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:14.711Z","finishedAt":"2027-01-04T19:06:14.782Z"},{"name":"transform","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:14.792Z","finishedAt":"2027-01-04T19:06:14.865Z"},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:14.869Z","finishedAt":"2027-01-04T19:06:14.933Z"}],"results":{"extracts":[{"name":"person","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}],"parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/beee2302-a92e-452a-ae27-e5e4ebea7294-1-extract.csv","rows":3,"bytes":94,"crc32c":849996952}]},"changesOnly":false,"cursor":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"1c3694dd65d32e99736f8dec7501193383cceaeb2cdf50a3b3b776e1dffbadb7","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/beee2302-a92e-452a-ae27-e5e4ebea7294-2-delivered.csv","rows":1,"bytes":25,"crc32c":3530933774}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}]}},"moves":[],"notes":["Read everything: there is no cursor yet"],"key":["id"]}],"steps":[{"report":{"type":"query","name":"of_country","query":"of_country","engine":"postgres","sql":"SELECT id FROM person__csv WHERE country = {{country}}","outputs":["result.csv"],"rows":2,"bytesScanned":94},"datasets":{"result":{"columns":[{"name":"id","type":"text"}],"parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/52ae14be-2311-4706-9ce5-0af336cab5e2-1-rows.csv","rows":2,"bytes":4,"crc32c":3273046563}]}},"tableOutputs":[],"baselines":{}}],"tables":[],"files":[{"report":{"name":"result.csv","rows":2,"bytes":7,"sha256":"a5c521db9b2fbf7f05c022d51be0b0d7f5759958c2458380d406638c54ffb6c1","locations":["files:outbound/chosen_in_query/9150ae2c-d659-458e-8873-c68b6d3e3391/result.csv"]},"prefix":"id\n","parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/52ae14be-2311-4706-9ce5-0af336cab5e2-1-rows.csv","rows":2,"bytes":4,"crc32c":3273046563}]}],"parameters":{}},"admission":6,"endings":1,"startedAt":"2027-01-04T19:06:14.705Z","finishedAt":"2027-01-04T19:06:14.933Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:14.933+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('ad674912-0ae7-4979-b19f-c1682094f003', 8, 'blocked', 'RUN', 'MANUAL', NULL, NULL, '{}', '{subscription:blocked}', '{shop}', '{"purpose":"run","subscription":{"name":"blocked","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","path":"blocked","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"Q8BVNP7Zq8CgbTAEhCWunIA0R0fuH9H4KxbZVETjN3KadB8Qx65X5YE="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"ad674912-0ae7-4979-b19f-c1682094f003","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:15.765Z","time":"2027-01-04T19:06:15Z","admission":0,"fiscalYearStart":1},"parameters":{},"steps":[]},"state":"FAILED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:15.772Z","finishedAt":"2027-01-04T19:06:15.835Z"},{"name":"transform","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"FAILED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:15.843Z","finishedAt":"2027-01-04T19:06:15.902Z"}],"results":{"extracts":[{"name":"sale","dataset":{"columns":[{"name":"id","type":"integer"},{"name":"person","type":"integer"},{"name":"amount","type":"numeric(8,2)"}],"parts":[{"key":"jobs/ad674912-0ae7-4979-b19f-c1682094f003/a7db5124-db0b-4c2a-8cc3-74cb0ba74c74-1-extract.csv","rows":2,"bytes":22,"crc32c":2937416700}]},"changesOnly":false,"moves":[],"notes":[],"key":["id"]}],"steps":[],"tables":[],"files":[],"parameters":{}},"admission":8,"endings":1,"startedAt":"2027-01-04T19:06:15.771Z","finishedAt":"2027-01-04T19:06:15.902Z","error":{"stage":"publish","code":"CONFLICT","message":"Publishing to ''files'' failed. Could not write ''files/blocked/.millrace-61326117-995b848a-0-0.part'': a file and a folder would share a name; choose another path"},"cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'FAILED', NULL, NULL, NULL, '2027-01-04 19:06:15.902+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('911461d4-e76c-4b40-afd2-7440768831c0', 7, 'chosen_in_filter', 'RUN', 'MANUAL', NULL, NULL, '{}', '{subscription:chosen_in_filter}', '{shop}', '{"purpose":"run","subscription":{"name":"chosen_in_filter","type":"target","enabled":true,"testMode":false,"parameters":[{"type":"string","name":"country"}],"extract":[{"table":"person","connection":"shop","as":"result","enabled":true,"columns":["id"],"filter":"country = {{country}}","delta":{"column":"changed"},"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"},"queries":[],"connections":[{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"4BGgti6ayEH4PRJ3rwnTqgeT5JbW5FHn4NT/FH0e6VDU31X62PFO6tI="},{"type":"store","name":"files","prefix":"files/"}],"dataModels":[{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}],"overrides":{"country":"FR"},"secretOverrides":{},"followedDatasets":[],"unmasks":false}', '{"origin":{"context":{"id":"911461d4-e76c-4b40-afd2-7440768831c0","mode":"delta","testMode":false,"trigger":{"type":"manual","by":"admin"},"createdAt":"2027-01-04T19:06:15.261Z","time":"2027-01-04T19:06:15Z","admission":0,"fiscalYearStart":1},"parameters":{"country":"FR"},"steps":[]},"state":"SUCCEEDED","stages":[{"name":"extract","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:15.268Z","finishedAt":"2027-01-04T19:06:15.356Z"},{"name":"transform","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"lookup","state":"SKIPPED","attempts":0,"outages":0,"losses":0,"wentSilent":false},{"name":"publish","state":"SUCCEEDED","attempts":1,"outages":0,"losses":0,"wentSilent":false,"startedAt":"2027-01-04T19:06:15.362Z","finishedAt":"2027-01-04T19:06:15.444Z"}],"results":{"extracts":[{"name":"result","dataset":{"columns":[{"name":"id","type":"integer"}],"parts":[{"key":"jobs/911461d4-e76c-4b40-afd2-7440768831c0/5f4f1b97-b4be-4a54-b8c7-fc366c4846d0-1-extract.csv","rows":2,"bytes":4,"crc32c":3273046563}]},"changesOnly":false,"cursor":{"value":"2020-01-03 10:00:00+00","kind":"time","fingerprint":"8364d99de5d97b4572f3450496da5008aaa73877a10be932c99ffe8307430097","delivered":{"columns":[{"name":"digest","type":"text"}],"parts":[{"key":"jobs/911461d4-e76c-4b40-afd2-7440768831c0/5f4f1b97-b4be-4a54-b8c7-fc366c4846d0-2-delivered.csv","rows":1,"bytes":25,"crc32c":2919394196}]},"overlap":{"floor":"2020-01-03 09:59:00+00","holds":[],"columns":[{"name":"id","type":"integer"}]}},"moves":[],"notes":["Read everything: there is no cursor yet"],"key":["id"]}],"steps":[],"tables":[],"files":[{"report":{"name":"result.csv","rows":2,"bytes":7,"sha256":"a5c521db9b2fbf7f05c022d51be0b0d7f5759958c2458380d406638c54ffb6c1","locations":["files:outbound/chosen_in_filter/911461d4-e76c-4b40-afd2-7440768831c0/result.csv"]},"prefix":"id\n","parts":[{"key":"jobs/911461d4-e76c-4b40-afd2-7440768831c0/5f4f1b97-b4be-4a54-b8c7-fc366c4846d0-1-extract.csv","rows":2,"bytes":4,"crc32c":3273046563}]}],"parameters":{}},"admission":7,"endings":1,"startedAt":"2027-01-04T19:06:15.265Z","finishedAt":"2027-01-04T19:06:15.444Z","cancelRequested":false,"committing":false}', '{"tables":{},"cursors":{},"baselines":{},"streams":[]}', false, 'WHOLE', 'SUCCEEDED', NULL, NULL, NULL, '2027-01-04 19:06:15.444+00');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('e08a050a-0baa-4580-aa86-ad8a3762fbe2', 1, '3081f11d-57e9-42f5-8bb1-a1cf09b0a075', 1, '2027-01-04 19:06:10.597 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:10.676 extract   contact: SELECT "contact"."id", CASE WHEN ("contact"."opted_out") THEN ''Data Privacy'' ELSE "contact"."email" END, "contact"."opted_out"::text, CASE WHEN ("contact"."opted_out") THEN NULL ELSE "contact"."changed" END, "contact"."id", "contact"."changed", CASE WHEN ("contact"."changed" >= ''2020-01-02 09:59:00+00'' OR "contact"."changed" IS NULL) THEN ''y'' END FROM "public"."contact" WHERE ("contact"."changed" >= ''2020-01-02 09:59:00+00'' OR "contact"."changed" IS NULL)
2027-01-04 19:06:10.683 extract   contact: SELECT "contact"."id", CASE WHEN ("contact"."opted_out") THEN ''Data Privacy'' ELSE "contact"."email" END, "contact"."opted_out"::text, CASE WHEN ("contact"."opted_out") THEN NULL ELSE "contact"."changed" END FROM "public"."contact"
2027-01-04 19:06:10.691 extract   Extracted contact: 2 rows. Read everything: there is no cursor yet
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('e08a050a-0baa-4580-aa86-ad8a3762fbe2', 2, '6dc1842d-7203-48ab-a799-17f7342a6528', 2, '2027-01-04 19:06:11.123 publish   Published contact.csv (2 rows, 94 bytes) to files:outbound/contacts/e08a050a-0baa-4580-aa86-ad8a3762fbe2/contact.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('e08a050a-0baa-4580-aa86-ad8a3762fbe2', 3, '2f14a270-aae5-4990-91fa-98cf2b9cce12', 0, '2027-01-04 19:06:11.186 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('da3ee1aa-fde6-4dea-828b-5859a4ae66e6', 4, 'bc7eabcc-1c9c-450d-bcb7-a792981f11ea', 0, '2027-01-04 19:06:11.621 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:11.642 extract   person: SELECT "person"."id", "person"."name" FROM "public"."person"
2027-01-04 19:06:11.652 extract   person: SELECT "person"."id", "person"."name", "person"."id", "person"."changed", CASE WHEN ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL) THEN ''y'' END FROM "public"."person" WHERE ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL)
2027-01-04 19:06:11.655 extract   Extracted person: 3 rows. Read everything: there is no cursor yet
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('da3ee1aa-fde6-4dea-828b-5859a4ae66e6', 5, '3b9798c5-69ff-4b86-ab67-2d3d7baf0590', 1, '2027-01-04 19:06:11.893 publish   Loading 3 rows into table ''people'' (replace, key id)
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('da3ee1aa-fde6-4dea-828b-5859a4ae66e6', 6, '3b9798c5-69ff-4b86-ab67-2d3d7baf0590', 2, '2027-01-04 19:06:11.931 publish   Published person.csv (3 rows, 209 bytes) to files:outbound/people/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/person.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('da3ee1aa-fde6-4dea-828b-5859a4ae66e6', 7, 'c8b1842b-5c65-4a56-8d6a-5370789636c6', 0, '2027-01-04 19:06:11.947 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 8, '1b5616e8-d93f-4df3-bee7-54da52c922af', 0, '2027-01-04 19:06:12.223 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:12.226 extract   sale: SELECT "sale"."id", "sale"."amount" FROM "public"."sale"
2027-01-04 19:06:12.229 extract   Extracted sale: 2 rows
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 9, '86a3040c-ea3e-4792-8e9d-6c17f2c995af', 1, '2027-01-04 19:06:12.411 transform Query ''sales'' on postgres:
    SELECT id, amount, length({{key}}) AS key_length FROM sale__csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 10, '86a3040c-ea3e-4792-8e9d-6c17f2c995af', 2, '2027-01-04 19:06:12.482 transform Query ''sales'' gave 2 rows in 70 ms
2027-01-04 19:06:12.515 transform No earlier job has left rows with the key ''id'' to compare with, so every row is an insert
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 11, 'b6faa0cd-99d5-48a7-a3d0-5e017f8557bc', 2, '2027-01-04 19:06:13.085 lookup    Saved table ''sales__t'' with 2 rows
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 12, '3aa17038-e235-4e4c-912a-ab3629b72da2', 1, '2027-01-04 19:06:13.222 publish   Published result.csv (2 rows, 67 bytes) to files:outbound/sale_changes/59b5596b-0f81-4e83-b351-9b2f166b9d00/result.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('59b5596b-0f81-4e83-b351-9b2f166b9d00', 13, '44007fcc-6e3c-4ac1-9712-440bb1bb6d8b', 0, '2027-01-04 19:06:13.248 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('54d796a0-a16c-4182-b9e4-605cc1551def', 14, '34b6b68f-8ffb-4462-b655-2cb58b9f9f66', 0, '2027-01-04 19:06:13.621 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:13.633 extract   sale: SELECT "sale"."id", "sale"."person", "sale"."amount" FROM "public"."sale"
2027-01-04 19:06:13.641 extract   person: SELECT "person"."id", "person"."name", "person"."country", "person"."changed" FROM "public"."person"
2027-01-04 19:06:13.654 extract   sale: SELECT "sale"."id", "sale"."person", "sale"."amount", "sale"."id", "sale"."id", CASE WHEN TRUE THEN ''y'' END FROM "public"."sale"
2027-01-04 19:06:13.667 extract   person: SELECT "person"."id", "person"."name", "person"."country", "person"."changed", "person"."id", "person"."changed", CASE WHEN ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL) THEN ''y'' END FROM "public"."person" WHERE ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL)
2027-01-04 19:06:13.674 extract   Extracted sale: 2 rows. Read everything: there is no cursor yet
2027-01-04 19:06:13.675 extract   Extracted person: 3 rows. Read everything: there is no cursor yet
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('54d796a0-a16c-4182-b9e4-605cc1551def', 15, '50f65367-c554-46a5-94df-39456ef339dd', 0, '2027-01-04 19:06:13.721 transform Query ''joined'' on postgres:
    SELECT s.id, p.name FROM sale__csv s JOIN person__csv p ON p.id = s.person
2027-01-04 19:06:13.755 transform Query ''joined'' gave 2 rows in 33 ms
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('54d796a0-a16c-4182-b9e4-605cc1551def', 16, 'e0d5f4c6-ce1e-42db-b98c-988e5c4882b5', 1, '2027-01-04 19:06:13.834 publish   Published result.csv (2 rows, 19 bytes) to files:outbound/joined_deltas/54d796a0-a16c-4182-b9e4-605cc1551def/result.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('54d796a0-a16c-4182-b9e4-605cc1551def', 17, '05613c7a-c31b-4ba6-b06d-804bf3db65ac', 0, '2027-01-04 19:06:13.853 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('849d598a-975a-492f-82e7-7c16fa8df830', 18, '757a8787-ffdc-4bf0-86b0-a615697d067e', 0, '2027-01-04 19:06:14.274 extract   Read inbox/first.csv; rows: 1
2027-01-04 19:06:14.281 extract   Extracted input: 1 rows
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('849d598a-975a-492f-82e7-7c16fa8df830', 19, '57638b3b-7df1-45be-a84b-da26c0223951', 1, '2027-01-04 19:06:14.359 publish   Published input.csv (1 rows, 4 bytes) to files:outbound/inbox/849d598a-975a-492f-82e7-7c16fa8df830/input.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('849d598a-975a-492f-82e7-7c16fa8df830', 20, '917594fd-bd38-45a1-9e54-4216bdae6cf8', 0, '2027-01-04 19:06:14.373 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('9150ae2c-d659-458e-8873-c68b6d3e3391', 21, 'beee2302-a92e-452a-ae27-e5e4ebea7294', 0, '2027-01-04 19:06:14.735 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:14.745 extract   person: SELECT "person"."id", "person"."name", "person"."country", "person"."changed" FROM "public"."person"
2027-01-04 19:06:14.753 extract   person: SELECT "person"."id", "person"."name", "person"."country", "person"."changed", "person"."id", "person"."changed", CASE WHEN ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL) THEN ''y'' END FROM "public"."person" WHERE ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL)
2027-01-04 19:06:14.761 extract   Extracted person: 3 rows. Read everything: there is no cursor yet
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('9150ae2c-d659-458e-8873-c68b6d3e3391', 22, '52ae14be-2311-4706-9ce5-0af336cab5e2', 0, '2027-01-04 19:06:14.834 transform Query ''of_country'' on postgres:
    SELECT id FROM person__csv WHERE country = {{country}}
2027-01-04 19:06:14.848 transform Query ''of_country'' gave 2 rows in 13 ms
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('9150ae2c-d659-458e-8873-c68b6d3e3391', 23, 'd9360465-74dc-43f3-966a-830ebf6f94d5', 1, '2027-01-04 19:06:14.923 publish   Published result.csv (2 rows, 7 bytes) to files:outbound/chosen_in_query/9150ae2c-d659-458e-8873-c68b6d3e3391/result.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('9150ae2c-d659-458e-8873-c68b6d3e3391', 24, 'b4df3aed-742b-423e-90d4-ec5799530fa2', 0, '2027-01-04 19:06:14.936 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('911461d4-e76c-4b40-afd2-7440768831c0', 25, '5f4f1b97-b4be-4a54-b8c7-fc366c4846d0', 0, '2027-01-04 19:06:15.293 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:15.310 extract   result: SELECT "person"."id" FROM "public"."person" WHERE (country =  ''FR'' )
2027-01-04 19:06:15.320 extract   result: SELECT "person"."id", "person"."id", "person"."changed", CASE WHEN ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL) THEN ''y'' END FROM "public"."person" WHERE ("person"."changed" >= ''2020-01-03 09:59:00+00'' OR "person"."changed" IS NULL) AND (country =  ''FR'' )
2027-01-04 19:06:15.330 extract   Extracted result: 2 rows. Read everything: there is no cursor yet
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('911461d4-e76c-4b40-afd2-7440768831c0', 26, 'bb9a7e95-0ddc-48b8-a1eb-e668c39f5174', 1, '2027-01-04 19:06:15.429 publish   Published result.csv (2 rows, 7 bytes) to files:outbound/chosen_in_filter/911461d4-e76c-4b40-afd2-7440768831c0/result.csv
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('911461d4-e76c-4b40-afd2-7440768831c0', 27, 'c000d857-4371-4f67-9c7d-8cc317bb272b', 0, '2027-01-04 19:06:15.445 job       Ended: SUCCEEDED
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('ad674912-0ae7-4979-b19f-c1682094f003', 28, 'a7db5124-db0b-4c2a-8cc3-74cb0ba74c74', 0, '2027-01-04 19:06:15.788 extract   Connection ''shop'' is PostgreSQL 17.5
2027-01-04 19:06:15.794 extract   sale: SELECT "sale"."id", "sale"."person", "sale"."amount" FROM "public"."sale"
2027-01-04 19:06:15.813 extract   Extracted sale: 2 rows
');
INSERT INTO public.job_log OVERRIDING SYSTEM VALUE VALUES ('ad674912-0ae7-4979-b19f-c1682094f003', 29, '1492ddd5-2623-4f3e-96d0-3d970070512c', 0, '2027-01-04 19:06:15.908 job       Ended: FAILED, CONFLICT: Publishing to ''files'' failed. Could not write ''files/blocked/.millrace-61326117-995b848a-0-0.part'': a file and a folder would share a name; choose another path
');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (1, 'CONNECTION', 'shop', 1, '{"type":"postgres","name":"shop","url":"jdbc:postgresql://127.0.0.1:15432/shop","user":"shop","password":"4j7S4W1j5e41qYDt9nUyu/TiMP9OONOzwdBub+x/vibUEpogBN/AdoI="}', '2027-01-04 19:06:08.668+00', 'admin', '2027-01-04 19:06:08.668+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (2, 'CONNECTION', 'hooks', 1, '{"type":"http","name":"hooks","url":"https://hooks.example.org","headers":{"X-Key":"ed6jjSqo6Ilz3vBKBs3/lTbXMyR3XcrR003qrwXArIPyhw=="}}', '2027-01-04 19:06:08.687+00', 'admin', '2027-01-04 19:06:08.687+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (3, 'DATA_MODEL', 'contacts', 1, '{"name":"contacts","connection":"shop","objects":{"contact":{"key":"id","changed":"changed","optOut":{"column":"opted_out","keep":[]}}}}', '2027-01-04 19:06:08.691+00', 'admin', '2027-01-04 19:06:08.691+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (4, 'SUBSCRIPTION', 'contacts', 1, '{"name":"contacts","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"model":"contacts","enabled":true,"objects":"all","includeReference":false,"maskOptOuts":true,"delta":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.702+00', 'admin', '2027-01-04 19:06:08.702+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (5, 'SUBSCRIPTION', 'people', 1, '{"name":"people","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"person","connection":"shop","as":"person","enabled":true,"columns":["id","name"],"delta":{"column":"changed"},"distinct":false,"keep":false,"pseudonymize":["name"],"maskOptOuts":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[{"dataset":"person","table":"people","key":[],"enabled":true}],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"36500d"}', '2027-01-04 19:06:08.71+00', 'admin', '2027-01-04 19:06:08.71+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (6, 'QUERY', 'sales', 1, '{"name":"sales","engine":"postgres","sql":"SELECT id, amount, length({{key}}) AS key_length FROM sale__csv","parameters":[{"type":"encrypted","name":"key","value":"yX+whAQ1+l0sDAQn0Nw50UiczMNwEzPUxfmKlo5UdUB3XQmy7SgOwYLgYukW"}],"inputs":[],"output":{"file":"result","lookupTable":"sales"},"unmasked":false}', '2027-01-04 19:06:08.718+00', 'admin', '2027-01-04 19:06:08.718+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (7, 'SUBSCRIPTION', 'sale_changes', 1, '{"name":"sale_changes","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[{"query":"sales","enabled":true},{"enabled":true,"changes":{"key":["id"],"ignore":[]}}],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.723+00', 'admin', '2027-01-04 19:06:08.723+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (8, 'QUERY', 'of_country', 1, '{"name":"of_country","engine":"postgres","sql":"SELECT id FROM person__csv WHERE country = {{country}}","parameters":[],"inputs":[],"output":{"file":"result"},"unmasked":false}', '2027-01-04 19:06:08.726+00', 'admin', '2027-01-04 19:06:08.726+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (9, 'SUBSCRIPTION', 'chosen_in_query', 1, '{"name":"chosen_in_query","type":"target","enabled":true,"testMode":false,"parameters":[{"type":"string","name":"country"}],"extract":[{"table":"person","connection":"shop","as":"person","enabled":true,"delta":{"column":"changed"},"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[{"query":"of_country","enabled":true}],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.728+00', 'admin', '2027-01-04 19:06:08.728+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (10, 'SUBSCRIPTION', 'chosen_in_filter', 1, '{"name":"chosen_in_filter","type":"target","enabled":true,"testMode":false,"parameters":[{"type":"string","name":"country"}],"extract":[{"table":"person","connection":"shop","as":"result","enabled":true,"columns":["id"],"filter":"country = {{country}}","delta":{"column":"changed"},"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.731+00', 'admin', '2027-01-04 19:06:08.731+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (11, 'QUERY', 'joined', 1, '{"name":"joined","engine":"postgres","sql":"SELECT s.id, p.name FROM sale__csv s JOIN person__csv p ON p.id = s.person","parameters":[],"inputs":[],"output":{"file":"result"},"unmasked":false}', '2027-01-04 19:06:08.734+00', 'admin', '2027-01-04 19:06:08.734+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (12, 'SUBSCRIPTION', 'joined_deltas', 1, '{"name":"joined_deltas","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"delta":{"column":"id"},"distinct":false,"keep":false,"maskOptOuts":true},{"table":"person","connection":"shop","as":"person","enabled":true,"delta":{"column":"changed"},"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[{"query":"joined","enabled":true}],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.736+00', 'admin', '2027-01-04 19:06:08.736+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (13, 'SUBSCRIPTION', 'inbox', 1, '{"name":"inbox","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"file":"inbox/*.csv","connection":"files","as":"input","enabled":true,"pick":"new","ifMissing":"fail","keep":false}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.738+00', 'admin', '2027-01-04 19:06:08.738+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (14, 'SUBSCRIPTION', 'blocked', 1, '{"name":"blocked","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[],"publish":{"format":{"type":"csv"},"archive":"none","to":[{"connection":"files","path":"blocked","whenEmpty":"publish","headers":{}}]},"load":[],"triggers":{"schedule":[],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.741+00', 'admin', '2027-01-04 19:06:08.741+00', 'admin');
INSERT INTO public.revision OVERRIDING SYSTEM VALUE VALUES (15, 'SUBSCRIPTION', 'yearly', 1, '{"name":"yearly","type":"target","enabled":true,"testMode":false,"parameters":[],"extract":[{"table":"sale","connection":"shop","as":"sale","enabled":true,"distinct":false,"keep":false,"maskOptOuts":true}],"steps":[],"load":[],"triggers":{"schedule":[{"cron":"0 3 1 1 *","timeZone":"UTC","mode":"delta","parameters":{}}],"onChange":false,"after":[]},"notify":[],"keepStreams":"30d"}', '2027-01-04 19:06:08.744+00', 'admin', '2027-01-04 19:06:08.744+00', 'admin');
INSERT INTO public.schedule VALUES ('yearly', '2028-01-01 03:00:00+00');
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (1, 'e08a050a-0baa-4580-aa86-ad8a3762fbe2', 'contacts', 'contact', '2027-01-04 19:06:11.183+00', '{"columns":[{"name":"id","type":"integer"},{"name":"email","type":"text"},{"name":"opted_out","type":"boolean"},{"name":"changed","type":"timestamp with time zone"}],"parts":[{"key":"jobs/e08a050a-0baa-4580-aa86-ad8a3762fbe2/3081f11d-57e9-42f5-8bb1-a1cf09b0a075-3-extract.csv","rows":2,"bytes":67,"crc32c":1284718606}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (2, 'da3ee1aa-fde6-4dea-828b-5859a4ae66e6', 'people', 'person', '2027-01-04 19:06:11.945+00', '{"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"}],"parts":[{"key":"jobs/da3ee1aa-fde6-4dea-828b-5859a4ae66e6/bc7eabcc-1c9c-450d-bcb7-a792981f11ea-1-extract.csv","rows":3,"bytes":201,"crc32c":3501507620}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (3, '59b5596b-0f81-4e83-b351-9b2f166b9d00', 'sale_changes', 'result', '2027-01-04 19:06:13.246+00', '{"columns":[{"name":"id","type":"text"},{"name":"amount","type":"text"},{"name":"key_length","type":"integer"},{"name":"_change","type":"text"}],"parts":[{"key":"jobs/59b5596b-0f81-4e83-b351-9b2f166b9d00/86a3040c-ea3e-4792-8e9d-6c17f2c995af-2-rows.csv","rows":2,"bytes":38,"crc32c":926547135}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (4, '54d796a0-a16c-4182-b9e4-605cc1551def', 'joined_deltas', 'sale', '2027-01-04 19:06:13.85+00', '{"columns":[{"name":"id","type":"integer"},{"name":"person","type":"integer"},{"name":"amount","type":"numeric(8,2)"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-1-extract.csv","rows":2,"bytes":22,"crc32c":2937416700}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (5, '54d796a0-a16c-4182-b9e4-605cc1551def', 'joined_deltas', 'person', '2027-01-04 19:06:13.85+00', '{"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/34b6b68f-8ffb-4462-b655-2cb58b9f9f66-3-extract.csv","rows":3,"bytes":94,"crc32c":849996952}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (6, '54d796a0-a16c-4182-b9e4-605cc1551def', 'joined_deltas', 'result', '2027-01-04 19:06:13.85+00', '{"columns":[{"name":"id","type":"text"},{"name":"name","type":"text"}],"parts":[{"key":"jobs/54d796a0-a16c-4182-b9e4-605cc1551def/50f65367-c554-46a5-94df-39456ef339dd-1-rows.csv","rows":2,"bytes":11,"crc32c":490965319}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (7, '849d598a-975a-492f-82e7-7c16fa8df830', 'inbox', 'input', '2027-01-04 19:06:14.371+00', '{"columns":[{"name":"n","type":"text"}],"parts":[{"key":"jobs/849d598a-975a-492f-82e7-7c16fa8df830/757a8787-ffdc-4bf0-86b0-a615697d067e-1-file.csv","rows":1,"bytes":2,"crc32c":3379549470}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (8, '9150ae2c-d659-458e-8873-c68b6d3e3391', 'chosen_in_query', 'person', '2027-01-04 19:06:14.933+00', '{"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"country","type":"text"},{"name":"changed","type":"timestamp with time zone"}],"parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/beee2302-a92e-452a-ae27-e5e4ebea7294-1-extract.csv","rows":3,"bytes":94,"crc32c":849996952}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (9, '9150ae2c-d659-458e-8873-c68b6d3e3391', 'chosen_in_query', 'result', '2027-01-04 19:06:14.933+00', '{"columns":[{"name":"id","type":"text"}],"parts":[{"key":"jobs/9150ae2c-d659-458e-8873-c68b6d3e3391/52ae14be-2311-4706-9ce5-0af336cab5e2-1-rows.csv","rows":2,"bytes":4,"crc32c":3273046563}]}', false);
INSERT INTO public.stream OVERRIDING SYSTEM VALUE VALUES (10, '911461d4-e76c-4b40-afd2-7440768831c0', 'chosen_in_filter', 'result', '2027-01-04 19:06:15.444+00', '{"columns":[{"name":"id","type":"integer"}],"parts":[{"key":"jobs/911461d4-e76c-4b40-afd2-7440768831c0/5f4f1b97-b4be-4a54-b8c7-fc366c4846d0-1-extract.csv","rows":2,"bytes":4,"crc32c":3273046563}]}', false);
INSERT INTO public.token VALUES ('upgrade', 'OPERATOR', 'b65ced1324f2c9615f6e21e57216f2a257021f0fd7a7eb10614fd268f1a17e86', '2027-01-04 19:06:17.373+00', 'admin');
INSERT INTO public.webhook_secret OVERRIDING SYSTEM VALUE VALUES (1, 'hooks', '{"text":"K+JsG2zcXGm7pVU5f+W1zlLYMLo7rAAUxlAaIPYvrV4Oucm2xdl5KJxUwbjpgRBK6o5gnI+JEK3dy3KsREtny0tD7QRrMkYjFaQBwFpY"}');
INSERT INTO public.worker VALUES ('df01d2d4-9840-470d-a24c-319b315b65c4', 'LOOKUP', 4, 1179183931582, '2027-01-04 19:06:16.808348+00');
INSERT INTO public.worker VALUES ('824dbf54-6274-4e65-9d35-58b07725d4f5', 'EXTRACT', 4, 1179225947345, '2027-01-04 19:06:16.85004+00');
INSERT INTO public.worker VALUES ('908297b8-6f67-46e1-86c4-544e7cb29d99', 'TRANSFORM', 4, 1179781443252, '2027-01-04 19:06:17.406425+00');
INSERT INTO public.worker VALUES ('7e6cac8d-d00e-40c2-a399-2122e2f71673', 'PUBLISH', 4, 1179951893956, '2027-01-04 19:06:17.579186+00');
SELECT pg_catalog.setval('public.admission', 8, true);
SELECT pg_catalog.setval('public.job_log_id_seq', 29, true);
SELECT pg_catalog.setval('public.job_number_seq', 8, true);
SELECT pg_catalog.setval('public.notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.outbox_id_seq', 8, true);
SELECT pg_catalog.setval('public.revision_id_seq', 15, true);
SELECT pg_catalog.setval('public.skipped_slot_id_seq', 1, false);
SELECT pg_catalog.setval('public.stream_id_seq', 10, true);
SELECT pg_catalog.setval('public.webhook_secret_id_seq', 1, true);
ALTER TABLE ONLY public.bookmark
    ADD CONSTRAINT bookmark_pkey PRIMARY KEY (subscription);
ALTER TABLE ONLY public.console_session
    ADD CONSTRAINT console_session_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY public.favourite
    ADD CONSTRAINT favourite_pkey PRIMARY KEY (owner, list, name);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.job_log
    ADD CONSTRAINT job_log_pkey PRIMARY KEY (job_id, execution_id, chunk);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_number_key UNIQUE (number);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notification
    ADD CONSTRAINT notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.revision
    ADD CONSTRAINT revision_kind_name_number_key UNIQUE (kind, name, number);
ALTER TABLE ONLY public.revision
    ADD CONSTRAINT revision_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.saved_view
    ADD CONSTRAINT saved_view_pkey PRIMARY KEY (owner, list, name);
ALTER TABLE ONLY public.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (subscription);
ALTER TABLE ONLY public.skipped_slot
    ADD CONSTRAINT skipped_slot_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.stream
    ADD CONSTRAINT stream_job_id_dataset_key UNIQUE (job_id, dataset);
ALTER TABLE ONLY public.stream
    ADD CONSTRAINT stream_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT token_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.token
    ADD CONSTRAINT token_sha256_key UNIQUE (sha256);
ALTER TABLE ONLY public.webhook_secret
    ADD CONSTRAINT webhook_secret_connection_key UNIQUE (connection);
ALTER TABLE ONLY public.webhook_secret
    ADD CONSTRAINT webhook_secret_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (id);
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX job_in_state ON public.job USING btree (state, number);
CREATE INDEX job_of_query ON public.job USING gin (queries);
CREATE INDEX job_of_subscription ON public.job USING btree (subscription, number);
CREATE UNIQUE INDEX job_request ON public.job USING btree (subscription, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX job_retryable ON public.job USING btree (number) WHERE ((state = ANY (ARRAY['FAILED'::text, 'CANCELLED'::text])) AND (NOT superseded));
CREATE UNIQUE INDEX job_slot ON public.job USING btree (subscription, scheduled_for) WHERE (scheduled_for IS NOT NULL);
CREATE INDEX job_with_data ON public.job USING btree (data, finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX notification_due ON public.notification USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX notification_of_job ON public.notification USING btree (job_id);
CREATE INDEX schedule_due ON public.schedule USING btree (next_fire_at);
CREATE INDEX skipped_slot_of_subscription ON public.skipped_slot USING btree (subscription, id);
CREATE INDEX stream_of_subscription ON public.stream USING btree (subscription, lower(dataset), id);
ALTER TABLE ONLY public.job_log
    ADD CONSTRAINT job_log_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.notification
    ADD CONSTRAINT notification_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.stream
    ADD CONSTRAINT stream_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;

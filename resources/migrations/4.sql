-- What the window needs to list projects and to tell a turn. Rows with no outline are indexed again from their folders.
ALTER TABLE runs ADD COLUMN project TEXT NOT NULL DEFAULT ''

ALTER TABLE runs ADD COLUMN conversation_id TEXT NOT NULL DEFAULT ''

ALTER TABLE runs ADD COLUMN client TEXT NOT NULL DEFAULT ''

ALTER TABLE runs ADD COLUMN key_name TEXT NOT NULL DEFAULT ''

ALTER TABLE runs ADD COLUMN side_job TEXT NOT NULL DEFAULT ''

ALTER TABLE runs ADD COLUMN failed_tools INTEGER NOT NULL DEFAULT 0

ALTER TABLE runs ADD COLUMN workers_met INTEGER NOT NULL DEFAULT 0

-- What the workers reviewed: nothing, an 'answer', an 'edit', or a 'changed_edit'.
ALTER TABLE runs ADD COLUMN review TEXT NOT NULL DEFAULT ''

ALTER TABLE runs ADD COLUMN outline TEXT

CREATE INDEX later_steps ON runs (turn_id, started_at) WHERE id <> turn_id

CREATE INDEX costs_by_project ON runs (project, client, cost, unpriced_calls)

CREATE INDEX costs_by_conversation ON runs (conversation_id, project, cost, unpriced_calls)

CREATE INDEX reviews_by_time ON runs (started_at) WHERE review <> ''

CREATE INDEX runs_without_outline ON runs (id) WHERE outline IS NULL

-- Who a call was for: the client's project, and which of server.keys it presented.
ALTER TABLE ledger ADD COLUMN project TEXT NOT NULL DEFAULT ''

ALTER TABLE ledger ADD COLUMN key_name TEXT NOT NULL DEFAULT ''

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

-- The model calls and tool calls of an agent's run while it lasts. They move into its governance context when it ends.
CREATE TABLE fusion_run_steps (
    run_id TEXT NOT NULL,
    list TEXT NOT NULL,
    position INTEGER NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (run_id, list, position)
)

-- What a run takes with its inputs and outputs, which limits the anonymous ones.
ALTER TABLE fusion_runs ADD COLUMN stored_bytes INTEGER NOT NULL DEFAULT 0

DROP TRIGGER ended_fusion_runs_never_change

UPDATE fusion_runs SET stored_bytes = octet_length(stages) + octet_length(governance_context)
    + (SELECT total(octet_length(value) + octet_length(filename) + size) FROM fusion_run_inputs WHERE run_id = fusion_runs.id)
    + (SELECT total(octet_length(value) + octet_length(filename) + size) FROM fusion_run_outputs WHERE run_id = fusion_runs.id)

CREATE TRIGGER ended_fusion_runs_never_change BEFORE UPDATE ON fusion_runs WHEN OLD.ended_at IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'a run that has ended never changes'); END

CREATE INDEX fusion_runs_anonymous ON fusion_runs (created_at, number, stored_bytes) WHERE origin = 'public' AND api_key_id = ''

CREATE INDEX fusion_runs_by_time ON fusion_runs (agent_id, created_at)

CREATE INDEX fusion_run_inputs_by_file ON fusion_run_inputs (sha256)

CREATE INDEX fusion_run_outputs_by_file ON fusion_run_outputs (sha256)

CREATE INDEX agent_documents_by_file ON agent_documents (sha256)

-- Ranges of passages that no search sees: reserved for a document that is being indexed, or else to be deleted.
CREATE TABLE loose_passages (first_id INTEGER PRIMARY KEY, last_id INTEGER NOT NULL, reserved INTEGER NOT NULL)

-- Documents whose passages are to be cut again from their files.
CREATE TABLE stale_documents (id TEXT PRIMARY KEY)

INSERT INTO stale_documents SELECT id FROM agent_documents

-- A call with no known price counts at an assumed one. Earlier calls get the default, $5 and $25 a million tokens.
ALTER TABLE ledger ADD COLUMN assumed INTEGER NOT NULL DEFAULT 0

UPDATE ledger SET assumed = 1, cost = (input_tokens * 5 + output_tokens * 25) / 1e6 WHERE cost IS NULL

CREATE INDEX ledger_unfinished ON ledger (outcome) WHERE outcome = 'started'

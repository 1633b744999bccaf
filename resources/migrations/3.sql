-- A call with no known price counts at an assumed one. Earlier calls get the default, $5 and $25 a million tokens.
ALTER TABLE ledger ADD COLUMN assumed INTEGER NOT NULL DEFAULT 0

UPDATE ledger SET assumed = 1, cost = (input_tokens * 5 + output_tokens * 25) / 1e6 WHERE cost IS NULL

CREATE INDEX ledger_unfinished ON ledger (outcome) WHERE outcome = 'started'

-- Stored marks no longer turn back into secrets, and a provider refuses signed reasoning that was altered.
UPDATE turn_state SET value = json_remove(value, '$.reasoning')
    WHERE CASE WHEN json_valid(value) THEN json_extract(value, '$.reasoning') LIKE '%[secret %' END

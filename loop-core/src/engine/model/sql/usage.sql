-- What one scope has spent, or with NULL what all have.
SELECT
    model,
    purpose,
    count(*) AS calls,
    sum(input_tokens * settled) AS input_tokens,
    sum(output_tokens * settled) AS output_tokens,
    sum(cost * settled) AS cost,
    sum(NOT settled) AS unknown_calls,
    sum((input_tokens + output_tokens) * (1 - settled)) AS reserved_tokens,
    sum(cost * (1 - settled)) AS reserved_cost
FROM calls
WHERE ?1 IS NULL OR scope = ?1
GROUP BY model, purpose
ORDER BY model, purpose

INSERT INTO calls (scope, purpose, model, input_tokens, output_tokens, cost)
VALUES (?1, ?2, ?3, ?4, ?5, ?6)

UPDATE calls SET input_tokens = ?2, output_tokens = ?3, cost = ?4, settled = TRUE WHERE id = ?1

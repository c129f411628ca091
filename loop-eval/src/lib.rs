//! Loop's criteria language and the evaluator that judges every frame.

//! Record a running app, judge every frame against plain-language criteria, and prove the fix.

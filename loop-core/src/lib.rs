//! Record a running app, judge every frame against plain-language criteria, and prove the fix.

mod draw;
mod evidence;
mod proof;

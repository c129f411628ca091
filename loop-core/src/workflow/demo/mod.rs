//! The demo: a bundled checkout that fails, is repaired, passes and leaves its proof.

use std::path::Path;

use super::start::Start;
use crate::report::DemoReport;
use crate::store::file;
use crate::{Error, Loop, Result, Target};

const CART: &str = include_str!("app/cart.js");
const APP: [(&str, &str); 4] = [
    ("index.html", include_str!("app/index.html")),
    ("style.css", include_str!("app/style.css")),
    ("cart.js", CART),
    ("steps.json", include_str!("app/steps.json")),
];
const CRITERIA: &str = "the page shows \"Thank you\", and the total is never NaN";

/// The bundled cart is the one that works, so that it passes the type checker.
const BROKEN: &str = "subtotal + shipping";
const REPAIRED: &str = "subtotal + (shipping ?? 0)";

impl Loop {
    /// Copies a small checkout into the store and runs a real loop on it: its total shows `$NaN`
    /// for a moment, one line of the copy is repaired, and the second iteration passes.
    ///
    /// # Errors
    ///
    /// If this machine cannot record a page. [`doctor`](Self::doctor) says what it lacks.
    pub async fn demo(&self) -> Result<DemoReport> {
        let lease = self.store.create_loop().await?;
        let app = lease.dir().join("app");
        file::create_private_dir(&app, false).map_err(Error::io("create", &app))?;
        for (name, content) in APP {
            write(&app.join(name), content)?;
        }
        let target = Target::new("index.html").script(Path::new("steps.json")).viewport(880, 560);
        let spec = Start::new(target.workdir(&app), CRITERIA).into_spec()?;
        lease.save_spec(&spec)?;

        write(&app.join("cart.js"), &CART.replace(REPAIRED, BROKEN))?;
        let before = self.next_iteration(&lease, &spec).await?;
        write(&app.join("cart.js"), CART)?;
        let after = self.next_iteration(&lease, &spec).await?;
        let repair = format!("in cart.js, `{BROKEN}` becomes `{REPAIRED}`");
        Ok(DemoReport { after, before, app, repair })
    }
}

fn write(path: &Path, content: &str) -> Result<()> {
    std::fs::write(path, content).map_err(Error::io("write", path))
}

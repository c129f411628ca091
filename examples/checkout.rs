//! Catches a fault in a checkout, waits for you to fix it, and proves the fix.
//!
//! With your app on port 3000:
//! `cargo run --example checkout`

use loop_core::{Loop, Start, Target, Verdict};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let loops = Loop::new()?;
    let checkout = Target::new("http://localhost:3000").script("click Pay");
    let criteria = "the payment completes with no error toast, and the total is never NaN";
    let mut report = loops.start(Start::new(checkout, criteria)).await?;
    while report.verdict == Verdict::Fail {
        report.issues.iter().for_each(|issue| println!("{}", issue.message));
        println!("Fix it, then press Enter.");
        std::io::stdin().lines().next().ok_or("stopped")??;
        report = loops.iterate(&report.loop_id).await?;
    }
    println!("{}: {} fixed, {:?}", report.verdict, report.diff.fixed.len(), report.proof);
    Ok(())
}

//! What the probe reads.

use serde_json::json;

use super::*;

fn until_done() -> Value {
    json!([{ "action": "wait_for", "selector": "text=Done", "timeout_ms": 60000 }])
}

#[tokio::test]
async fn a_nan_painted_for_one_frame_is_seen_every_time_as_one_frame() {
    let seen = record("flashes.html", until_done()).await;
    for (words, line) in [("Total: NaN", 11), ("Score: NaN", 13)] {
        let lengths: Vec<_> = seen.stretches(words).iter().map(Vec::len).collect();
        assert_eq!(lengths, [1; 20], "{words}");
        let node = seen.frames.iter().find_map(|(_, scene)| text_node(scene, words)).unwrap();
        let author = &node.text().unwrap().stack[0];
        assert!(author.url.ends_with("/flashes.html") && author.line == line, "{author:?}");
    }
    assert!(seen.stretches("Never painted").is_empty());
}

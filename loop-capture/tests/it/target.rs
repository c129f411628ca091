use std::fs;

use loop_capture::target::Target;

#[test]
fn targets_are_read_as_people_type_them() {
    let dir = tempfile::tempdir().unwrap();
    let root = dir.path().to_str().unwrap();
    fs::create_dir_all(dir.path().join("site")).unwrap();
    fs::create_dir_all(dir.path().join("empty")).unwrap();
    for file in ["site/index.html", "a #1.html", "-clip: 2.MP4", "notes.txt"] {
        fs::write(dir.path().join(file), "").unwrap();
    }
    for (typed, expected) in [
        ("HTTPS://Example.test/a b", "https://example.test/a%20b"),
        (" localhost:3000 ", "http://localhost:3000/"),
        ("localhost/cart", "http://localhost/cart"),
        (":8080", "http://localhost:8080/"),
        ("[::1]:80/a", "http://[::1]/a"),
        ("127.0.0.1", "http://127.0.0.1/"),
        ("shop.test:8443/a?b=c:d", "http://shop.test:8443/a?b=c:d"),
        ("site", "file://DIR/site/index.html"),
        ("./site/index.html?level=2#top", "file://DIR/site/index.html?level=2#top"),
        ("file://DIR/site#top", "file://DIR/site/index.html#top"),
        ("a #1.html", "file://DIR/a%20%231.html"),
        ("-clip: 2.MP4", "DIR/-clip: 2.MP4"),
        ("screen:", "screen:"),
        ("window: Pong: 2", "window:Pong: 2"),
    ] {
        let target = Target::parse(&typed.replace("DIR", root), dir.path()).unwrap();
        assert_eq!(target.to_string(), expected.replace("DIR", root));
        assert_eq!(Target::parse(&target.to_string(), dir.path()).unwrap(), target);
    }
    for (typed, advice) in [
        ("", "is empty"),
        ("window:", "title"),
        ("ftp://a", "cannot be recorded"),
        ("localhost:99999", "invalid port"),
        ("3000", "localhost:3000"),
        ("example.test/a", "https://example.test/a"),
        ("gone.html", "does not exist"),
        ("empty", "no index.html"),
        ("notes.txt", "not a page"),
    ] {
        let error = Target::parse(typed, dir.path()).unwrap_err();
        assert!(format!("{error} {}", error.hint).contains(advice), "{typed}: {error:?}");
    }
}

use loop_capture::ffmpeg::Ffmpeg;
use loop_capture::process::Task;
use loop_capture::{machine, tools};
use tokio_util::sync::CancellationToken;

#[tokio::test]
async fn after_setup_the_doctor_is_content_and_the_driver_runs() {
    let cancel = CancellationToken::new();
    machine::setup(&|_| {}, &cancel).await.unwrap();
    let checks = machine::doctor().await;
    assert!(checks.iter().all(|check| check.ok || !check.required), "{checks:#?}");

    let mut command = tools::driver(&cancel).await.unwrap().command();
    command.arg("--version");
    let outcome = Task::new(command).run(&cancel).await.unwrap();
    assert!(outcome.stdout.contains(tools::DRIVER_VERSION), "{outcome:?}");
}

#[tokio::test]
async fn ffmpeg_takes_any_file_name_and_says_why_it_failed() {
    let (dir, cancel) = (tempfile::tempdir().unwrap(), CancellationToken::new());
    let odd = dir.path().join("-a clip: 100%d 'new'.mp4");
    let make = Ffmpeg::new().unwrap().args(["-f", "lavfi", "-i", "color=red:64x64:d=0.1"]);
    make.h264("ultrafast", 23).output(&odd).run(&cancel).await.unwrap();
    let read = || Ffmpeg::new().unwrap().input(&odd).args(["-f", "null", "-"]).run(&cancel);
    read().await.unwrap();

    std::fs::write(&odd, "not a video").unwrap();
    let error = read().await.unwrap_err();
    assert_eq!(error.code, "ffmpeg_failed");
    assert!(error.message.contains("Invalid data"), "{error}");
}

/// Runs in a process of its own, since the cache is named by the environment.
#[tokio::test]
async fn several_first_runs_at_once_share_one_driver() {
    const IS_CHILD: &str = "LOOP_TEST_EMPTY_CACHE";
    let cancel = CancellationToken::new();
    if std::env::var_os(IS_CHILD).is_some() {
        let (one, other) = tokio::join!(tools::driver(&cancel), tools::driver(&cancel));
        assert_eq!(one.unwrap(), other.unwrap());
        return;
    }
    let cache = tempfile::tempdir().unwrap();
    let mut child = tokio::process::Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", "tools::several_first_runs_at_once_share_one_driver"]);
    let task = Task::new(child).env(IS_CHILD, "1").env("LOOP_CACHE", cache.path());
    let outcome = task.run(&cancel).await.unwrap();
    assert!(outcome.succeeded(), "{}", outcome.tail);
    let entries = cache.path().read_dir().unwrap().flatten();
    assert_eq!(entries.filter(|entry| entry.path().is_dir()).count(), 1);
}
